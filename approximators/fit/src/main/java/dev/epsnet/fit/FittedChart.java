package dev.epsnet.fit;

import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;

/**
 * One fitted chart: a polynomial in its curved coordinates plus a linear map, with coordinates and value clipped.
 *
 * @param axes one for each curved coordinate, and last the linear map of all the others
 * @param lows with {@code highs}, the limits of each curved coordinate, and last of the value
 */
record FittedChart(
        ChartMonomials monomials,
        double[] origin,
        double[][] axes,
        double[] coefficients,
        double[] lows,
        double[] highs)
        implements Serializable {
    /** The limits of a curved coordinate or, one past the last of those, of the value. */
    Interval limits(int coordinate) {
        return new Interval(lows[coordinate], highs[coordinate]);
    }

    /** The value at each point. */
    double[] values(double[][] points) {
        int curved = monomials.curved;
        double[][] coordinates = coordinates(points);
        double[] values = Matrices.combination(coefficients, monomials.at(coordinates, points.length));
        Vectors.addTo(values, 1, coordinates[curved]);
        clip(values, curved);
        return values;
    }

    /** The gradient at each point, as if nothing were clipped. */
    double[][] gradients(double[][] points) {
        double[][] slopes = Arrays.copyOf(
                monomials.slopes(coefficients, monomials.at(coordinates(points), points.length)), axes.length);
        slopes[monomials.curved] = Vectors.filled(points.length, 1);
        return Matrices.product(Matrices.transposed(slopes), axes);
    }

    private double[][] coordinates(double[][] points) {
        double[][] coordinates = ChartFrame.coordinates(axes, origin, points);
        for (int j = 0; j < monomials.curved; j++) {
            clip(coordinates[j], j);
        }
        return coordinates;
    }

    private void clip(double[] values, int limits) {
        Arrays.setAll(values, i -> Math.max(lows[limits], Math.min(highs[limits], values[i])));
    }
}
