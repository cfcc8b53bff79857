package dev.epsnet.constructions.compact.synthesis;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.spi.Prices;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import dev.epsnet.proof.chebyshev.ChebyshevTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** Points of a patch at which the target is known, and the error allowed there in each output. */
public final class CheckPoints {

    /**
     * After a miss, a patch is fitted again to this part of its last tolerance. On tubes, 0.5 to 0.875 gave the same
     * sizes.
     */
    public static final double TIGHTENING = 0.75;

    /** Half or twice as many moved sizes by up to 6%, but for flat charts, where a new seed moves them as much. */
    private static final int POINTS_PER_TERM = 8;

    /** Likewise. */
    private static final int LEAST_POINTS = 300;

    private final ChebyshevTable grid;
    private final int dimension;
    private final double[][] values;
    private final double[] tolerances;

    /** Takes, for each point of the cube, the target's value in each output. */
    public CheckPoints(List<double[]> points, List<double[]> targets, List<Tolerance> allowed) {
        this(points, targets, allowed, points.get(0).length);
    }

    /** The same, for points that lie on a manifold of that dimension within the cube. */
    public CheckPoints(List<double[]> points, List<double[]> targets, List<Tolerance> allowed, int dimension) {
        this.dimension = dimension;
        this.grid = new ChebyshevTable(points);
        this.values = new double[allowed.size()][points.size()];
        this.tolerances = new double[allowed.size()];
        Arrays.fill(tolerances, Double.POSITIVE_INFINITY);
        for (int output = 0; output < tolerances.length; output++) {
            for (int i = 0; i < points.size(); i++) {
                values[output][i] = targets.get(i)[output];
                tolerances[output] =
                        Math.min(tolerances[output], allowed.get(output).at(values[output][i]));
            }
        }
    }

    /** How many points it takes to fit or to check a series of that many terms. */
    public static int countFor(int terms) {
        return Math.max(LEAST_POINTS, POINTS_PER_TERM * terms);
    }

    /** The points in a chart's coordinates. */
    public static List<double[]> inChart(List<Affine> chart, List<double[]> points) {
        List<double[]> coordinates = new ArrayList<>(points.size());
        for (double[] point : points) {
            double[] mapped = new double[chart.size()];
            Arrays.setAll(mapped, axis -> chart.get(axis).at(point));
            coordinates.add(mapped);
        }
        return coordinates;
    }

    public ChebyshevTable grid() {
        return grid;
    }

    /** That of the manifold on which the points lie. */
    int dimension() {
        return dimension;
    }

    public int outputs() {
        return tolerances.length;
    }

    /** The smallest absolute error allowed at any point. */
    public double tolerance(int output) {
        return tolerances[output];
    }

    /** The error that a fitted series should stay within. */
    public double goal(int output) {
        return PolynomialCircuit.goal(tolerances[output], dimension);
    }

    /** The target less those values. */
    public double[] residuals(int output, double[] approximations) {
        return MathArrays.ebeSubtract(values[output], approximations);
    }

    /** The largest error of those values. */
    public double error(int output, double[] approximations) {
        return MathArrays.distanceInf(values[output], approximations);
    }

    /** The indices of that many points at which the series do worst. */
    public List<Integer> worst(List<ChebyshevSeries> series, int count) {
        double[] excesses = new double[grid.size()];
        for (int output = 0; output < outputs(); output++) {
            double[] residuals = residuals(output, grid.values(series.get(output)));
            for (int i = 0; i < excesses.length; i++) {
                excesses[i] = Math.max(excesses[i], Math.abs(residuals[i]) / tolerances[output]);
            }
        }
        double[] sorted = excesses.clone();
        Arrays.sort(sorted);
        double least = sorted[Math.max(0, sorted.length - count)];
        return IntStream.range(0, excesses.length)
                .filter(i -> !(excesses[i] < least))
                .boxed()
                .limit(count)
                .toList();
    }

    /** The target's own size, as a multiple of the error that a fit may have. */
    public double excessOfZero() {
        return excess(Collections.nCopies(outputs(), ChebyshevSeries.ZERO));
    }

    /** The weights of a typical square in a fit. Its squares range from about two teeth to the full accuracy. */
    public double meanSquarePrice(Prices prices) {
        return (prices.square(1 / excessOfZero()) + prices.square(1.0 / 128)) / 2.0;
    }

    /** The largest error of the series, as a multiple of what a fit may have. */
    public double excess(List<ChebyshevSeries> series) {
        return IntStream.range(0, outputs())
                .mapToDouble(output -> error(output, grid.values(series.get(output))) / goal(output))
                .max()
                .orElseThrow();
    }
}
