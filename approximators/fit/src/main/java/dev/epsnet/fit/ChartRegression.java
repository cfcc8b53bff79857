package dev.epsnet.fit;

import dev.epsnet.manifolds.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;

/** The regression of one chart, ready for any penalty. Its terms are the monomials and then the other coordinates. */
final class ChartRegression {
    /** Coordinates and values are clipped to their ranges in the chart's rows, widened on each side by this part. */
    private static final double MARGIN = 0.1;

    /** The same for a polynomial that needs hardly any penalty, and so can be trusted further. */
    private static final double WIDE_MARGIN = 0.25;

    private static final double CONSTANT_PENALTY = 1e-8;

    /** A chart leaves the shared penalty only if that lowers its error by about this many rows' worth. */
    private static final double EVIDENCE = 5;

    private final ChartFrame frame;
    private final ChartMonomials monomials;
    private final RidgeRegression ridge;
    private final double mean;
    private final SaturationLimits saturation;
    private final TermScales kinds;

    /** Of each curved coordinate, and last of the value. */
    private final List<DoubleSummaryStatistics> ranges;

    ChartRegression(ChartNeighbourhood near, ChartFrame frame, ChartMonomials monomials) {
        LabelledRows rows = near.rows;
        double[] heights = near.heights;
        this.frame = frame;
        this.monomials = monomials;
        int curved = monomials.curved;
        double[][] axes = new double[Math.max(curved, frame.axes.length)][];
        Arrays.setAll(axes, this::axis);
        double[][] coordinates = ChartFrame.coordinates(axes, frame.origin, rows.points());
        int flat = axes.length - curved;
        double[][] terms = Arrays.copyOf(monomials.at(coordinates, rows.size()), monomials.size() + flat);
        System.arraycopy(coordinates, curved, terms, monomials.size(), flat);
        mean = Vectors.dot(heights, rows.values()) / Arrays.stream(heights).sum();
        ridge = new RidgeRegression(
                terms, Arrays.stream(rows.values()).map(value -> value - mean).toArray(), heights, rows.groups());
        double[] logVariances = new double[terms.length];
        for (int term = 1; term < terms.length; term++) {
            logVariances[term] = term < monomials.size()
                    ? logVariances[monomials.parents[term]] + logVariance(monomials.coordinates[term])
                    : logVariance(curved + term - monomials.size());
        }
        int[] degrees = new int[terms.length];
        Arrays.setAll(degrees, term -> term < monomials.size() ? monomials.degrees[term] : 1);
        kinds = new TermScales(degrees, logVariances);
        saturation = new SaturationLimits(rows.values());
        ranges = Stream.concat(Arrays.stream(coordinates, 0, curved), Stream.of(rows.values()))
                .map(values -> Arrays.stream(values).summaryStatistics())
                .toList();
    }

    /** A chart may have fewer coordinates than its cover's monomials use. The rest are zero. */
    private double[] axis(int coordinate) {
        return coordinate < frame.axes.length ? frame.axes[coordinate] : new double[frame.origin.length];
    }

    private double logVariance(int coordinate) {
        return coordinate < frame.axes.length ? Math.log(frame.variances[coordinate] / frame.variances[0]) : 0;
    }

    PenaltyScorer scorer() {
        return new PenaltyScorer(kinds, ridge.leaveOut());
    }

    /** The penalty near that one which is clearly better for this chart, if any is. */
    RidgePenalty adapted(RidgePenalty shared) {
        PenaltyScorer scorer = scorer();
        return shared.descend(Math.exp(-EVIDENCE / scorer.leaveOut.groups()), scorer::heldOutError);
    }

    FittedChart chart(RidgePenalty penalty) {
        double[] coefficients = ridge.coefficients(kinds.penalties(penalty), saturation);
        coefficients[0] += mean;
        int curved = monomials.curved;
        double[][] axes = new double[curved + 1][];
        Arrays.setAll(axes, j -> j < curved ? axis(j) : new double[frame.origin.length]);
        for (int term = monomials.size(); term < coefficients.length; term++) {
            Vectors.addTo(axes[curved], coefficients[term], frame.axes[curved + term - monomials.size()]);
        }
        double[] lows = new double[curved + 1];
        double[] highs = new double[curved + 1];
        for (int j = 0; j <= curved; j++) {
            DoubleSummaryStatistics range = ranges.get(j);
            double margin = (penalty.isSlight() ? WIDE_MARGIN : MARGIN) * (range.getMax() - range.getMin());
            lows[j] = range.getMin() - (j == curved && saturation.atLow ? 0 : margin);
            highs[j] = range.getMax() + (j == curved && saturation.atHigh ? 0 : margin);
        }
        return new FittedChart(
                monomials, frame.origin, axes, Arrays.copyOf(coefficients, monomials.size()), lows, highs);
    }

    /** What the penalty of each term depends on. */
    private record TermScales(int[] degrees, double[] logVariances) implements Serializable {
        double[] penalties(RidgePenalty penalty) {
            double[] penalties = new double[degrees.length];
            Arrays.setAll(penalties, term -> penalty.of(degrees[term], logVariances[term]));
            penalties[0] = CONSTANT_PENALTY;
            return penalties;
        }
    }

    /** Scores penalties for one chart. It is small enough to travel without the chart's rows. */
    static final class PenaltyScorer implements Serializable {
        private static final long serialVersionUID = 1;

        private final TermScales terms;
        private final LeaveGroupOut leaveOut;

        private PenaltyScorer(TermScales terms, LeaveGroupOut leaveOut) {
            this.terms = terms;
            this.leaveOut = leaveOut;
        }

        double heldOutError(RidgePenalty penalty) {
            return leaveOut.error(terms.penalties(penalty));
        }
    }
}
