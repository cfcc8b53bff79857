package dev.epsnet.fit;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * The ridge penalty of every term, set by three whole numbers.
 *
 * @param strength raises all penalties
 * @param roughness lowers those of high degrees
 * @param sharpness raises those of thin coordinates, which on a noisy manifold are noise
 */
record RidgePenalty(int strength, int roughness, int sharpness) implements Serializable {
    static final RidgePenalty USUAL = new RidgePenalty(-4, 0, 0);

    /** The powers of ten in one step of strength. */
    private static final double STEP = 0.5;

    private static final double SLIGHT = 2e-6;

    private static final List<RidgePenalty> MOVES =
            List.of(new RidgePenalty(1, 0, 0), new RidgePenalty(0, 1, 0), new RidgePenalty(-1, 0, 1));

    /** The logarithm of the largest factor for thinness, past which a term is as good as absent. */
    private static final double THINNEST = 60;

    /** The penalty of a term, given the logarithm of its variance relative to a term along the widest coordinate. */
    double of(int degree, double logVariance) {
        return Math.exp(STEP * Math.log(10) * strength
                - Math.log(4) * roughness * (degree - 1)
                + Math.min(THINNEST, -0.5 * sharpness * logVariance));
    }

    /** Goes downhill from here, along and against each move, for as long as a step lowers the error by the factor. */
    RidgePenalty descend(double factor, ToDoubleFunction<RidgePenalty> error) {
        Map<RidgePenalty, Double> seen = new HashMap<>();
        ToDoubleFunction<RidgePenalty> remembered = penalty -> seen.computeIfAbsent(penalty, error::applyAsDouble);
        RidgePenalty best = this;
        RidgePenalty before;
        do {
            before = best;
            for (RidgePenalty move : MOVES) {
                for (int sign = 1; sign >= -1; sign -= 2) {
                    for (RidgePenalty next = best.plus(sign, move);
                            next.isAllowed()
                                    && remembered.applyAsDouble(next) < factor * remembered.applyAsDouble(best);
                            next = next.plus(sign, move)) {
                        best = next;
                    }
                }
            }
        } while (!best.equals(before));
        return best;
    }

    boolean isSlight() {
        return of(1, 0) < SLIGHT;
    }

    private RidgePenalty plus(int sign, RidgePenalty move) {
        return new RidgePenalty(
                strength + sign * move.strength, roughness + sign * move.roughness, sharpness + sign * move.sharpness);
    }

    private boolean isAllowed() {
        return strength >= -24
                && strength <= 6
                && roughness >= -4
                && roughness <= 2
                && sharpness >= -1
                && sharpness <= 3;
    }
}
