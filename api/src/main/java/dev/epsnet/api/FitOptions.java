package dev.epsnet.api;

import dev.epsnet.api.error.BadInputException;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * How to fit.
 *
 * @param maxWeights the most weights that the network may have; without it, only the stored numbers are limited
 * @param validation rows to hold out, in place of some of the data's own; they are never fitted
 * @param seed the source of all random choices
 */
public record FitOptions(OptionalLong maxWeights, Optional<Dataset> validation, long seed) {
    public static final FitOptions DEFAULTS = new FitOptions(OptionalLong.empty(), Optional.empty(), 0);

    public FitOptions {
        if (maxWeights.orElse(1) < 1) {
            throw new BadInputException("The limit on weights must be at least 1, not " + maxWeights.getAsLong() + ".");
        }
    }

    public FitOptions withMaxWeights(long limit) {
        return new FitOptions(OptionalLong.of(limit), validation, seed);
    }

    public FitOptions withValidation(Dataset rows) {
        return new FitOptions(maxWeights, Optional.of(rows), seed);
    }

    public FitOptions withSeed(long changed) {
        return new FitOptions(maxWeights, validation, changed);
    }
}
