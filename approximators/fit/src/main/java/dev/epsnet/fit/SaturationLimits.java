package dev.epsnet.fit;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/**
 * The limits at which a chart's values pile up, as those of a percentage or of a full sensor do. The chart's value is
 * clipped there, so its polynomial may overshoot at such rows, and need not bend to follow them.
 */
final class SaturationLimits {
    /** A limit counts if more than this fraction of the rows, and more than a few, are exactly at it. */
    private static final double PILE = 0.1;

    private static final int FEW = 2;

    final boolean atLow;
    final boolean atHigh;

    /** For each row, -1 or 1 if it is at the low or the high limit, and otherwise 0. */
    private final int[] sides;

    SaturationLimits(double[] values) {
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        atLow = pilesAt(range.getMin(), values);
        atHigh = pilesAt(range.getMax(), values);
        sides = Arrays.stream(values)
                .mapToInt(value -> atLow && value == range.getMin() ? -1 : atHigh && value == range.getMax() ? 1 : 0)
                .toArray();
    }

    private static boolean pilesAt(double limit, double[] values) {
        long count = Arrays.stream(values).filter(value -> value == limit).count();
        return count > Math.max(FEW, PILE * values.length) && count < values.length;
    }

    boolean isPresent() {
        return atLow || atHigh;
    }

    /** The values, but with the fitted ones in place of those that they overshoot at a limit. */
    double[] eased(double[] values, double[] fitted) {
        double[] eased = new double[values.length];
        Arrays.setAll(eased, row -> sides[row] * (fitted[row] - values[row]) > 0 ? fitted[row] : values[row]);
        return eased;
    }
}
