package dev.epsnet.fit;

import dev.epsnet.api.spi.Workers;
import java.io.Serializable;
import java.util.List;

/** What the charts of one cover share: their terms and their penalty, both chosen on a few of the charts. */
public final class ChartPlan implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int LEAST_SCOUTS = 10;
    private static final int SCOUTED_ROWS = 4000;
    private static final double LEAST_GAIN = 0.999;

    final CoverSettings settings;
    final ChartMonomials monomials;
    final RidgePenalty penalty;

    private ChartPlan(CoverSettings settings, ChartMonomials monomials, RidgePenalty penalty) {
        this.settings = settings;
        this.monomials = monomials;
        this.penalty = penalty;
    }

    /** How many charts a plan should see. The centres come in random order, so the first ones will do. */
    static int scouts(CoverSettings settings, ChartCentres centres) {
        return Math.min(
                centres.size(), Math.max(LEAST_SCOUTS, Math.min(centres.size() / 4, SCOUTED_ROWS / settings.rows())));
    }

    /** A plan, and the regressions of the charts that it saw. */
    record PilotedPlan(ChartPlan plan, ChartValues<ChartRegression> fits) {}

    private record FramedRows(ChartNeighbourhood near, ChartFrame frame) {}

    /** The search for the penalty begins at {@code start}. */
    static PilotedPlan scout(
            CoverSettings settings, ChartValues<ChartNeighbourhood> scouts, RidgePenalty start, Workers workers) {
        ChartValues<FramedRows> framed =
                scouts.map(near -> new FramedRows(near, new ChartFrame(near, settings.followsSlopes())));
        ChartMonomials monomials =
                ChartMonomials.leading(framed.collect(scout -> scout.frame.variances), settings.products());
        ChartValues<ChartRegression> fits =
                framed.map(scout -> new ChartRegression(scout.near, scout.frame, monomials));
        List<ChartRegression.PenaltyScorer> scorers = fits.collect(ChartRegression::judge);
        // Square roots keep one hard chart from deciding for all.
        RidgePenalty penalty = start.descend(
                LEAST_GAIN,
                tried -> workers.map(scorers, scorer -> scorer.heldOutError(tried)).stream()
                        .mapToDouble(Math::sqrt)
                        .sum());
        return new PilotedPlan(new ChartPlan(settings, monomials, penalty), fits);
    }

    /** Fits one chart. */
    FittedChart chart(ChartNeighbourhood near) {
        return solve(new ChartRegression(near, new ChartFrame(near, settings.followsSlopes()), monomials));
    }

    FittedChart solve(ChartRegression fit) {
        return fit.chart(settings.tunesEach() ? fit.adapted(penalty) : penalty);
    }
}
