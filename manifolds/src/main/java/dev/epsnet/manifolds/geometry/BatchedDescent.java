package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.domain.Site;
import dev.epsnet.manifolds.linalg.Matrices;

/**
 * Steps toward many goals at once, each from a {@link LocalInverse} near it. A step costs one evaluation of the formulas
 * and gains about three digits, where a {@link NearestPointDescent} needs new tangents for each. Every array here has an entry for
 * each goal, so the loops are long and few, which the JIT compiles sooner and runs faster.
 */
final class BatchedDescent {
    /** A goal lies along a normal if less than this share of the way to it is along the tangents. */
    private static final double SLANT = 0.01;

    private final Piece piece;
    private final LocalInverse layout;
    private final double[][] inverses;
    private final double[][] goals;
    private final double[][] offsets;
    private final double[][] places;
    private double[][] reached;

    /** The change in the parameters that the rest of the way asks for, to first order. */
    private double[][] pulls;

    /** Takes that many steps toward each goal, from the inverse of the same number. */
    BatchedDescent(Piece piece, double[][] inverses, double[][] goals, int steps) {
        this.piece = piece;
        this.layout = new LocalInverse(piece);
        this.inverses = inverses;
        this.goals = Matrices.transposed(goals);
        this.offsets = new double[piece.parameters().size()][goals.length];
        this.places = new double[offsets.length][];
        this.reached = new double[this.goals.length][];
        for (int coordinate = 0; coordinate < reached.length; coordinate++) {
            reached[coordinate] = gathered(layout.point(coordinate));
        }
        this.pulls = pulls();
        // The first step is long, so it takes the slope at its own middle.
        step(pulls, 0.5);
        for (int step = 1; step < steps; step++) {
            step(offsets, 1);
        }
    }

    /** The coordinates of the point of the manifold that was reached, which are NaN if it has none. */
    double[] reached(int goal) {
        double[] point = new double[reached.length];
        for (int coordinate = 0; coordinate < point.length; coordinate++) {
            point[coordinate] = reached[coordinate][goal];
        }
        return point;
    }

    /** The site whose coordinates those are. */
    Site site(int goal) {
        double[] parameters = new double[places.length];
        for (int axis = 0; axis < parameters.length; axis++) {
            parameters[axis] = places[axis][goal];
        }
        return new Site(0, parameters);
    }

    /** Whether the goal, which is that far from the point reached, lies about along a normal from it. */
    boolean isAbreast(int goal, double distance) {
        double along = 0;
        for (int axis = 0; axis < pulls.length; axis++) {
            along += Math.abs(pulls[axis][goal]) * inverses[goal][layout.speed(axis)];
        }
        return along < SLANT * distance;
    }

    /** Follows the pulls, corrected for how the slope has changed at that share of {@code way}. */
    private void step(double[][] way, double share) {
        double[][] corrections = new double[offsets.length][inverses.length];
        for (int axis = 0; axis < offsets.length; axis++) {
            for (int first = 0; first < offsets.length; first++) {
                for (int second = 0; second < offsets.length; second++) {
                    addProducts(corrections[axis], layout.bend(axis, first, second), way[first], pulls[second]);
                }
            }
        }
        for (int axis = 0; axis < offsets.length; axis++) {
            places[axis] = moved(axis, corrections[axis], share);
        }
        reached = piece.coordinates().evaluateColumns(places, inverses.length);
        pulls = pulls();
    }

    private double[] moved(int axis, double[] corrections, double share) {
        Parameter parameter = piece.parameters().get(axis);
        double[] moved = gathered(layout.origin(axis));
        double[] offset = offsets[axis];
        double[] pull = pulls[axis];
        for (int i = 0; i < moved.length; i++) {
            offset[i] += pull[i] - share * corrections[i];
            moved[i] = ManifoldDomain.within(parameter, moved[i] + offset[i], moved[i]);
        }
        return moved;
    }

    private double[][] pulls() {
        double[][] sums = new double[offsets.length][inverses.length];
        for (int axis = 0; axis < sums.length; axis++) {
            for (int coordinate = 0; coordinate < goals.length; coordinate++) {
                addDifferences(sums[axis], layout.dual(axis, coordinate), goals[coordinate], reached[coordinate]);
            }
        }
        return sums;
    }

    private double[] gathered(int entry) {
        double[] values = new double[inverses.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = inverses[i][entry];
        }
        return values;
    }

    private void addProducts(double[] sums, int weight, double[] first, double[] second) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += inverses[i][weight] * first[i] * second[i];
        }
    }

    private void addDifferences(double[] sums, int weight, double[] first, double[] second) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += inverses[i][weight] * (first[i] - second[i]);
        }
    }
}
