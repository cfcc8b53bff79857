package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * The part of a piece that its constraints leave: the sites at which each of them has a value, its <em>slack</em>, that
 * is not negative.
 */
public record PieceRegion(List<Interval> box, Program slacks) {
    /** Finds the boundary to this power of two of the way, which still leaves most sites inside by more than rounding. */
    private static final int BISECTIONS = 40;

    private static final int MAX_NUDGES = 64;

    /** Nudges just reach the boundary at first, and by this one mirror the site in it, which gets into sharp corners. */
    private static final int NUDGES_TO_MIRROR = 4;

    private static final double DIFFERENCE_STEP = 1e-7;

    /** The region of a piece that has constraints. */
    public static Optional<PieceRegion> of(Piece piece) {
        return piece.constraints().map(slacks -> new PieceRegion(piece.box(), slacks));
    }

    /** Whether the site is inside as floating point has it. That serves for samples, and proves nothing. */
    public boolean contains(Site site) {
        for (double slack : slacks.evaluate(site.parameters())) {
            if (!(slack >= 0)) {
                return false;
            }
        }
        return true;
    }

    /** Whether no point of the cell is inside, rigorously. */
    public boolean excludes(ParameterCell cell) {
        return slacks.evaluate(Arithmetic.INTERVALS, cell.box()).stream()
                .anyMatch(slack -> slack.isEmpty() || slack.high() < 0);
    }

    /** The constraints that may fail somewhere on the cell. If there are none, all of it is inside, rigorously. */
    public int[] undecided(ParameterCell cell) {
        List<Interval> values = slacks.evaluate(Arithmetic.INTERVALS, cell.box());
        boolean areDefined = areDefinedOn(cell);
        return IntStream.range(0, values.size())
                .filter(i -> !(areDefined && values.get(i).low() >= 0))
                .toArray();
    }

    /** Whether every slack is shown to have a value on the whole cell. */
    public boolean areDefinedOn(ParameterCell cell) {
        return CheckedEvaluation.isThroughout(slacks, cell.box());
    }

    /** The parameters on which the {@link #undecided} constraints depend. */
    public BitSet undecidedAxes(ParameterCell cell) {
        BitSet axes = new BitSet();
        Arrays.stream(undecided(cell)).forEach(i -> axes.or(slacks.inputsOf(slacks.resultStep(i))));
        return axes;
    }

    /** The goal if it is inside, and otherwise a site on the boundary, on the way to it from a start that is inside. */
    Site toward(Site start, Site goal) {
        if (contains(goal)) {
            return goal;
        }
        Site inside = start;
        Site outside = goal;
        for (int step = 0; step < BISECTIONS; step++) {
            Site middle = inside.halfwayTo(outside);
            if (contains(middle)) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        return inside;
    }

    /** The site if it is inside, rigorously; or else a near one that is, if Newton's steps on the slacks find one. */
    Optional<Site> surelyInsideNear(Site start) {
        Site site = start;
        for (int nudge = 0; nudge < MAX_NUDGES; nudge++) {
            ParameterCell point = ParameterCell.of(site);
            int[] undecided = undecided(point);
            if (undecided.length == 0) {
                return Optional.of(site);
            }
            List<Interval> values = slacks.evaluate(Arithmetic.INTERVALS, point.box());
            int constraint = undecided[nudge % undecided.length];
            double[] moved = nudged(site.parameters(), constraint, values.get(constraint), nudge);
            if (!Vectors.isFinite(moved)) {
                break;
            }
            site = new Site(site.piece(), moved);
        }
        return Optional.empty();
    }

    /** Goes up the slack's gradient, within the box, by what the slack lacks and by more than rounding can undo. */
    private double[] nudged(double[] place, int constraint, Interval slack, int nudge) {
        double[] gradient = new double[place.length];
        double blur = slack.width();
        for (int axis = 0; axis < place.length; axis++) {
            double slope = slope(place, constraint, axis);
            Interval side = box.get(axis);
            gradient[axis] = place[axis] == (slope > 0 ? side.high() : side.low()) ? 0 : slope;
            blur += Math.abs(gradient[axis]) * Math.ulp(place[axis]);
        }
        double overshoot = 1 + Math.min(1, (double) nudge / NUDGES_TO_MIRROR);
        double rise = overshoot * Math.max(0, -slack.low()) + (1 + nudge) * blur;
        double length = MathArrays.safeNorm(gradient);
        double[] moved = new double[place.length];
        Arrays.setAll(moved, axis -> box.get(axis).clamp(place[axis] + rise / length * (gradient[axis] / length)));
        return moved;
    }

    private double slope(double[] place, int constraint, int axis) {
        Interval side = box.get(axis);
        double step = Math.copySign(DIFFERENCE_STEP * side.width(), side.middle() - place[axis]);
        double[] moved = place.clone();
        moved[axis] += step;
        double change = slacks.evaluate(moved)[constraint] - slacks.evaluate(place)[constraint];
        return change == 0 ? 0 : change / step;
    }
}
