package dev.epsnet.api.circuit;

import dev.epsnet.api.number.Interval;
import java.util.List;

/**
 * Division by a geometric series. With y = 1 - c·denominator, the reciprocal is c(1 + y)(1 + y²)(1 + y⁴)..., so each
 * square and product doubles the number of terms.
 *
 * @param denominators holds the denominator, and is positive
 * @param truncation the relative error allowed for ending the series
 */
public record Division(Interval denominators, double truncation) {
    public Division {
        CircuitGuards.require(
                denominators.low() > 0 && denominators.isBounded() && truncation > 0,
                "a division needs a positive denominator and tolerance");
    }

    /** The largest size of y. */
    private double ratio() {
        return denominators.radius() / denominators.middle();
    }

    /** How many factors the series needs. */
    public int doublings() {
        int doublings = 0;
        for (double rest = ratio(); rest > truncation; rest *= rest) {
            doublings++;
        }
        return doublings;
    }

    /**
     * Each numerator over the denominator.
     *
     * @param largest bounds the size of every quotient, and is positive
     * @param arithmetic the relative error, against {@code largest}, that inexact squares and products may add
     */
    public List<Affine> quotients(
            CircuitBuilder builder, List<Affine> numerators, Affine denominator, double largest, double arithmetic) {
        double scale = 1 / denominators.middle();
        // An error in any one step reaches the result magnified by at most 1 / (1 - ratio).
        double each = arithmetic * (1 - ratio()) / (6 * Math.max(1, doublings()));
        Affine y = Affine.of(builder.add(denominator.times(-scale).plus(1)));
        List<Affine> quotients =
                numerators.stream().map(numerator -> numerator.times(scale)).toList();
        for (int left = doublings(); left > 0; left--) {
            Affine factor = y.plus(1);
            quotients = quotients.stream()
                    .map(partial -> builder.product(factor, 2, partial, 2 * largest, 4 * largest * each))
                    .toList();
            y = left > 1 ? builder.square(y, 1, each) : y;
        }
        return quotients;
    }
}
