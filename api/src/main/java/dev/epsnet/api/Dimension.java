package dev.epsnet.api;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Estimates of the number of degrees of freedom in a set of points.
 *
 * @param scales what local principal components show in neighbourhoods of each size, smallest first
 * @param likelihood Levina and Bickel's estimate from the distances to 20 neighbours, which noise inflates
 * @param twoNn the estimate of Facco and others from the distances to two neighbours, which noise inflates more
 * @param duplicates how many rows repeat an earlier one, and were left out
 * @param standardised whether each column was first divided by its deviation
 */
public record Dimension(List<Scale> scales, double likelihood, double twoNn, int duplicates, boolean standardised) {
    /** A variance at least this many times the next is a clear gap. */
    public static final double CLEAR_GAP = 4;

    public Dimension {
        scales = List.copyOf(scales);
    }

    /**
     * The neighbourhoods of one size.
     *
     * @param radius their mean radius
     * @param dimension how many components come before the first clear gap, or else before the widest
     * @param gap the ratio of the variances on its two sides
     */
    public record Scale(int neighbours, double radius, int dimension, double gap) {
        public boolean isClear() {
            return gap >= CLEAR_GAP;
        }
    }

    /** The finest scale with a clear gap decides, since curvature adds dimensions. Of those that agree, the clearest. */
    public Optional<Scale> clearest() {
        return scales.stream()
                .filter(Scale::isClear)
                .findFirst()
                .flatMap(finest -> scales.stream()
                        .filter(scale -> scale.dimension == finest.dimension)
                        .max(Comparator.comparingDouble(Scale::gap)));
    }

    /** The dimension at the clearest scale, or the likelihood estimate if no gap is clear. */
    public double estimate() {
        return clearest().map(scale -> (double) scale.dimension).orElse(likelihood);
    }
}
