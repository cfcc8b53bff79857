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
    private double[][] corrections;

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
            reached[coordinate] = Matrices.column(inverses, layout.point(coordinate));
        }
        this.corrections = corrections();
        // The first step is long, so it takes the slope at its own middle.
        step(corrections, 0.5);
        for (int step = 1; step < steps; step++) {
            step(offsets, 1);
        }
    }

    /** The coordinates of the point of the manifold that was reached, which are NaN if it has none. */
    double[] reached(int goal) {
        return Matrices.column(reached, goal);
    }

    /** The site whose coordinates those are. */
    Site site(int goal) {
        return new Site(0, Matrices.column(places, goal));
    }

    /** Whether the goal, which is that far from the point reached, lies about along a normal from it. */
    boolean isAlongNormal(int goal, double distance) {
        double along = 0;
        for (int axis = 0; axis < corrections.length; axis++) {
            along += Math.abs(corrections[axis][goal]) * inverses[goal][layout.speed(axis)];
        }
        return along < SLANT * distance;
    }

    /** Follows the corrections, corrected for how the slope has changed at that share of {@code way}. */
    private void step(double[][] way, double share) {
        double[][] bends = new double[offsets.length][inverses.length];
        for (int axis = 0; axis < offsets.length; axis++) {
            for (int first = 0; first < offsets.length; first++) {
                for (int second = 0; second < offsets.length; second++) {
                    addProducts(bends[axis], layout.bend(axis, first, second), way[first], corrections[second]);
                }
            }
        }
        for (int axis = 0; axis < offsets.length; axis++) {
            places[axis] = moved(axis, bends[axis], share);
        }
        reached = piece.coordinates().evaluateColumns(places, inverses.length);
        corrections = corrections();
    }

    private double[] moved(int axis, double[] bends, double share) {
        Parameter parameter = piece.parameters().get(axis);
        double[] moved = Matrices.column(inverses, layout.origin(axis));
        double[] offset = offsets[axis];
        double[] correction = corrections[axis];
        for (int i = 0; i < moved.length; i++) {
            offset[i] += correction[i] - share * bends[i];
            moved[i] = ManifoldDomain.within(parameter, moved[i] + offset[i], moved[i]);
        }
        return moved;
    }

    private double[][] corrections() {
        double[][] sums = new double[offsets.length][inverses.length];
        for (int axis = 0; axis < sums.length; axis++) {
            for (int coordinate = 0; coordinate < goals.length; coordinate++) {
                addDifferences(sums[axis], layout.dual(axis, coordinate), goals[coordinate], reached[coordinate]);
            }
        }
        return sums;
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
