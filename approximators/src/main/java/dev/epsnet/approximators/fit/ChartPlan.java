package dev.epsnet.approximators.fit;

import dev.epsnet.api.spi.Workers;
import java.io.Serializable;
import java.util.List;

/** What the charts of one cover share: their terms and their penalty, both chosen on a few of the charts. */
public final class ChartPlan implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int LEAST_SCOUTS = 10;
    private static final int SCOUTED_ROWS = 4000;
    private static final double LEAST_GAIN = 0.999;

    final Shape shape;
    final Monomials monomials;
    final Penalty penalty;

    private ChartPlan(Shape shape, Monomials monomials, Penalty penalty) {
        this.shape = shape;
        this.monomials = monomials;
        this.penalty = penalty;
    }

    /** How many charts a plan should see. The centres come in random order, so the first ones will do. */
    static int scouts(Shape shape, Centres centres) {
        return Math.min(
                centres.size(), Math.max(LEAST_SCOUTS, Math.min(centres.size() / 4, SCOUTED_ROWS / shape.rows())));
    }

    /** A plan, and the regressions of the charts that it saw. */
    record Scouted(ChartPlan plan, Spread<ChartFit> fits) {}

    private record Framed(Neighbourhood near, Frame frame) {}

    /** The search for the penalty begins at {@code start}. */
    static Scouted scout(Shape shape, Spread<Neighbourhood> scouts, Penalty start, Workers workers) {
        Spread<Framed> framed = scouts.map(near -> new Framed(near, new Frame(near, shape.followsSlopes())));
        Monomials monomials = Monomials.leading(framed.collect(scout -> scout.frame.variances), shape.products());
        Spread<ChartFit> fits = framed.map(scout -> new ChartFit(scout.near, scout.frame, monomials));
        List<ChartFit.Judge> judges = fits.collect(ChartFit::judge);
        // Square roots keep one hard chart from deciding for all.
        Penalty penalty = start.descend(
                LEAST_GAIN,
                tried -> workers.map(judges, judge -> judge.heldOutError(tried)).stream()
                        .mapToDouble(Math::sqrt)
                        .sum());
        return new Scouted(new ChartPlan(shape, monomials, penalty), fits);
    }

    /** Fits one chart. */
    Chart chart(Neighbourhood near) {
        return solve(new ChartFit(near, new Frame(near, shape.followsSlopes()), monomials));
    }

    Chart solve(ChartFit fit) {
        return fit.chart(shape.tunesEach() ? fit.adapted(penalty) : penalty);
    }
}
