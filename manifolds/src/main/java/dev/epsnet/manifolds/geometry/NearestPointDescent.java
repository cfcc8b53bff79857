package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.linalg.CholeskyFactor;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.hipparchus.util.MathArrays;

/** Moves a site, within its piece, until its point is locally the nearest to a goal: damped Gauss-Newton steps. */
public final class NearestPointDescent {
    private static final int MAX_STEPS = 60;
    private static final double DIFFERENCE_STEP = 1e-7;
    private static final double LEAST_DAMPING = 1e-12;

    private static final int STARTS_TRIED = 12;
    private static final int MAX_FOOTSTEPS = 500;
    private static final double SHORT_STRIDE = 2.0 / 3;

    private final ManifoldDomain domain;
    private final UnaryOperator<double[]> view;

    public NearestPointDescent(ManifoldDomain domain) {
        this(domain, UnaryOperator.identity());
    }

    /** A descent whose goals and distances are those of a view of the coordinates, such as a projection. */
    public NearestPointDescent(ManifoldDomain domain, UnaryOperator<double[]> view) {
        this.domain = domain;
        this.view = view;
    }

    /** A descent may stray outside the constraints, where a point need have no value. It never steps to such a point. */
    private double[] seen(Site site) {
        return view.apply(
                domain.contains(site)
                        ? domain.coordinates(site)
                        : domain.piece(site.piece()).coordinates().evaluate(site.parameters()));
    }

    /**
     * The best site reached from the nearest start, and from the next ones if that stops short, as at the edge of a piece.
     *
     * @param starts samples whose coordinates are those of the view
     */
    public Site fromNearest(double[] goal, List<TargetSample> starts, double enough) {
        double[] distances = new double[starts.size()];
        Arrays.setAll(distances, i -> Vectors.squaredDistance(starts.get(i).coordinates(), goal));
        Site best = starts.get(0).site();
        double least = Double.POSITIVE_INFINITY;
        for (int nearest : OrderStatistics.lowest(distances, STARTS_TRIED)) {
            Site reached = toward(goal, starts.get(nearest).site(), enough);
            double distance = MathArrays.distance(seen(reached), goal);
            if (distance <= enough) {
                return reached;
            }
            best = distance < least ? reached : best;
            least = Math.min(least, distance);
        }
        return best;
    }

    /** The site reached, which is no farther from the goal than the start. It stops once within {@code enough}. */
    public Site toward(double[] goal, Site start, double enough) {
        Site site = start;
        double[] point = seen(site);
        double distance = MathArrays.distance(point, goal);
        double damping = LEAST_DAMPING;
        for (int step = 0; step < MAX_STEPS && distance > enough && damping < 1e3; step++) {
            Site trial = step(site, tangents(site, point), MathArrays.ebeSubtract(goal, point), damping);
            double[] trialPoint = seen(trial);
            double trialDistance = MathArrays.distance(trialPoint, goal);
            if (Math.abs(trialDistance - distance) <= 1e-6 * distance) {
                break;
            }
            if (trialDistance < distance) {
                site = trial;
                point = trialPoint;
                distance = trialDistance;
                damping = Math.max(LEAST_DAMPING, damping / 100);
            } else {
                damping = Math.max(1e-2, damping * 10);
            }
        }
        return site;
    }

    /**
     * The site from which the goal lies along a normal, given one near it. Far from the manifold the distance is too flat
     * to steer by, so this goes by the exact tangents until a step is shorter than {@code enough}.
     */
    Site foot(double[] goal, Site start, double enough) {
        Site site = start;
        double[] point = domain.coordinates(site);
        double stride = 1;
        double moved = Double.POSITIVE_INFINITY;
        for (int step = 0; step < MAX_FOOTSTEPS && moved > enough * stride / 2; step++) {
            double[][] tangents = ManifoldTangents.at(domain, site);
            if (!Arrays.stream(tangents).allMatch(Vectors::isFinite)) {
                break;
            }
            site = step(site, tangents, MathArrays.scale(stride, MathArrays.ebeSubtract(goal, point)), LEAST_DAMPING);
            double[] next = domain.coordinates(site);
            double before = moved;
            moved = MathArrays.distance(point, next);
            // Outside a bend, full steps overshoot and hardly shrink.
            stride = moved > before / 2 ? SHORT_STRIDE : stride;
            point = next;
        }
        return site;
    }

    /** The derivative of the point along each parameter, by differences that stay inside the piece. */
    private double[][] tangents(Site site, double[] point) {
        List<Parameter> parameters = domain.piece(site.piece()).parameters();
        double[][] tangents = new double[parameters.size()][];
        for (int axis = 0; axis < tangents.length; axis++) {
            Interval range = parameters.get(axis).range();
            double[] moved = site.parameters();
            double step = Math.copySign(DIFFERENCE_STEP * range.width(), range.middle() - moved[axis]);
            moved[axis] += step;
            tangents[axis] =
                    MathArrays.scale(1 / step, MathArrays.ebeSubtract(seen(new Site(site.piece(), moved)), point));
        }
        return tangents;
    }

    private Site step(Site site, double[][] tangents, double[] residual, double damping) {
        List<Parameter> parameters = domain.piece(site.piece()).parameters();
        double[] at = site.parameters();
        double[] pull = new double[at.length];
        for (int axis = 0; axis < at.length; axis++) {
            pull[axis] = Vectors.dot(tangents[axis], residual);
            Interval range = parameters.get(axis).range();
            // A parameter that is pressed against an end stays there, and the others do the work.
            if (!parameters.get(axis).periodic() && at[axis] == (pull[axis] > 0 ? range.high() : range.low())) {
                Arrays.fill(tangents[axis], 0);
                pull[axis] = 0;
            }
        }
        double[] change = CholeskyFactor.ofProducts(tangents, damping).solve(pull);
        for (int axis = 0; axis < at.length; axis++) {
            at[axis] = ManifoldDomain.within(parameters.get(axis), at[axis] + change[axis], at[axis]);
        }
        return new Site(site.piece(), at);
    }
}
