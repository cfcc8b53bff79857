package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.linalg.Vectors;
import org.hipparchus.util.MathArrays;

/**
 * The way back from coordinates to parameters around one place, to second order. Its numbers share one array, since a
 * {@link BatchedDescent} reads those of many places at once.
 */
final class LocalInverse {
    private static final double DIFFERENCE_STEP = 1e-5;
    private static final double DAMPING = 1e-9;

    private final Piece piece;
    private final int dimension;
    private final int coordinates;

    /** The layout of the inverses of that piece. */
    LocalInverse(Piece piece) {
        this.piece = piece;
        this.dimension = piece.parameters().size();
        this.coordinates = piece.coordinates().resultCount();
    }

    /** Where the place's own parameter is. */
    int origin(int axis) {
        return axis;
    }

    /** Where the length of a tangent is. */
    int speed(int axis) {
        return dimension + axis;
    }

    /** Where the place's own coordinate is. */
    int point(int coordinate) {
        return 2 * dimension + coordinate;
    }

    /** Where a parameter's change for a unit change in a coordinate is. */
    int dual(int axis, int coordinate) {
        return point(coordinates) + axis * coordinates + coordinate;
    }

    /** Where the point's second derivative along two parameters is, as a change in another. */
    int bend(int axis, int first, int second) {
        return dual(dimension, 0) + (axis * dimension + first) * dimension + second;
    }

    /** The numbers for the place with those parameters, by differences that stay inside the piece. */
    double[] at(double[] origin) {
        double[] point = piece.coordinates().evaluate(origin);
        double[] steps = new double[dimension];
        double[][] tangents = new double[dimension][];
        for (int axis = 0; axis < dimension; axis++) {
            Interval range = piece.parameters().get(axis).range();
            steps[axis] = Math.copySign(DIFFERENCE_STEP * range.width(), range.middle() - origin[axis]);
            tangents[axis] = MathArrays.scale(1 / steps[axis], change(origin, point, axis, steps[axis], axis, 0));
        }
        double[][] duals = Vectors.duals(tangents, DAMPING);
        double[] numbers = new double[bend(dimension, 0, 0)];
        System.arraycopy(origin, 0, numbers, origin(0), dimension);
        System.arraycopy(point, 0, numbers, point(0), coordinates);
        for (int first = 0; first < dimension; first++) {
            numbers[speed(first)] = Math.sqrt(Vectors.dot(tangents[first], tangents[first]));
            System.arraycopy(duals[first], 0, numbers, dual(first, 0), coordinates);
            for (int second = 0; second < dimension; second++) {
                double[] rest = change(origin, point, first, steps[first], second, steps[second]);
                Vectors.addTo(rest, -steps[first], tangents[first]);
                Vectors.addTo(rest, -steps[second], tangents[second]);
                for (int axis = 0; axis < dimension; axis++) {
                    numbers[bend(axis, first, second)] =
                            Vectors.dot(duals[axis], rest) / (steps[first] * steps[second]);
                }
            }
        }
        return numbers;
    }

    private double[] change(double[] origin, double[] point, int first, double along, int second, double across) {
        double[] moved = origin.clone();
        moved[first] += along;
        moved[second] += across;
        return MathArrays.ebeSubtract(piece.coordinates().evaluate(moved), point);
    }
}
