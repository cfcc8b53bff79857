package dev.epsnet.fit;

import dev.epsnet.api.spi.Workers;
import java.io.Serializable;
import java.util.List;

/** What the charts of one cover share: their terms and their penalty, both chosen on a few of the charts. */
record ChartPlan(CoverSettings settings, ChartMonomials monomials, RidgePenalty penalty) implements Serializable {
    private static final int LEAST_TRIAL_CHARTS = 10;
    private static final int TRIAL_ROWS = 4000;
    private static final double LEAST_GAIN = 0.999;

    /** On how many charts a plan is chosen. The centres come in random order, so the first ones will do. */
    static int trialCharts(CoverSettings settings, ChartCentres centres) {
        return Math.min(
                centres.size(),
                Math.max(LEAST_TRIAL_CHARTS, Math.min(centres.size() / 4, TRIAL_ROWS / settings.rows())));
    }

    /** A plan, and the regressions of the charts on which it was chosen. */
    record ChosenPlan(ChartPlan plan, ChartValues<ChartRegression> fits) {}

    private record FramedRows(ChartNeighbourhood near, ChartFrame frame) {}

    /** The search for the penalty begins at {@code start}. */
    static ChosenPlan choose(
            CoverSettings settings, ChartValues<ChartNeighbourhood> trialCharts, RidgePenalty start, Workers workers) {
        ChartValues<FramedRows> framed =
                trialCharts.map(near -> new FramedRows(near, new ChartFrame(near, settings.followsSlopes())));
        ChartMonomials monomials =
                ChartMonomials.leading(framed.collect(chart -> chart.frame.variances), settings.products());
        ChartValues<ChartRegression> fits =
                framed.map(chart -> new ChartRegression(chart.near, chart.frame, monomials));
        List<ChartRegression.PenaltyScorer> scorers = fits.collect(ChartRegression::scorer);
        // Square roots keep one hard chart from deciding for all.
        RidgePenalty penalty = start.descend(
                LEAST_GAIN,
                tried -> workers.map(scorers, scorer -> scorer.heldOutError(tried)).stream()
                        .mapToDouble(Math::sqrt)
                        .sum());
        return new ChosenPlan(new ChartPlan(settings, monomials, penalty), fits);
    }

    /** Fits one chart. */
    FittedChart chart(ChartNeighbourhood near) {
        return solve(new ChartRegression(near, new ChartFrame(near, settings.followsSlopes()), monomials));
    }

    FittedChart solve(ChartRegression fit) {
        return fit.chart(settings.tunesEach() ? fit.adapted(penalty) : penalty);
    }
}
