package dev.epsnet.api;

import java.util.List;

/**
 * The result of checking a model afresh.
 *
 * @param certificate what the check itself established
 * @param literalErrors the largest error of the literal network in each output, at the points tried
 * @param points how many were tried
 */
public record Verification(Certificate certificate, List<Double> literalErrors, int points) {
    public Verification {
        literalErrors = List.copyOf(literalErrors);
    }
}
