package dev.epsnet.fit;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/**
 * The circuit that the charts of one cover share, and each one's row of coefficients. The polynomial is nested as in
 * Horner's rule, so only a term that has children costs a product, and each bracket is scaled into [-1, 1].
 */
final class ChartCircuit {
    /** A product may exceed its true value by its tolerance, so brackets are scaled a little further than is needed. */
    private static final double SLACK = 1.01;

    private static final double LOOSEST_PRODUCT = 1e-3;

    private final ChartMonomials monomials;
    private final List<FittedChart> charts;
    private final List<List<Integer>> children;

    /** The terms that have children, and the constant, with children before their parents. */
    private final int[] brackets;

    /** Values are given less this offset and over this unit, which puts them in [-1, 1]. */
    final double offset;

    final double unit;

    ChartCircuit(List<FittedChart> charts) {
        this.charts = charts;
        this.monomials = charts.get(0).monomials();
        this.children = Stream.<List<Integer>>generate(ArrayList::new)
                .limit(monomials.size())
                .toList();
        IntStream.range(1, monomials.size())
                .forEach(term -> children.get(monomials.parents[term]).add(term));
        this.brackets = IntStream.iterate(monomials.size() - 1, term -> term >= 0, term -> term - 1)
                .filter(term -> term == 0 || !children.get(term).isEmpty())
                .toArray();
        Interval values = charts.stream()
                .map(chart -> chart.limits(monomials.curved))
                .reduce(Interval::hull)
                .orElseThrow();
        this.offset = values.middle();
        this.unit = positive(values.radius());
    }

    private static double positive(double size) {
        return size > 0 ? size : 1;
    }

    /** Adds a chart's value, to within about the tolerance. Its varying coefficients are those of {@link #row}. */
    Affine value(CircuitBuilder builder, List<Affine> coordinates, double tolerance) {
        List<Affine> curved = new ArrayList<>();
        for (int j = 0; j < monomials.curved; j++) {
            curved.add(builder.varyingSum(List.of(builder.clamp(builder.varyingSum(coordinates), Interval.UNIT))));
        }
        Affine flat = builder.varyingSum(coordinates);
        double[] largest = largestBrackets();
        Affine[] parts = new Affine[monomials.size()];
        for (int term = 1; term < parts.length; term++) {
            parts[term] = curved.get(monomials.coordinates[term]);
        }
        for (int term : brackets) {
            List<Affine> inner = new ArrayList<>(
                    children.get(term).stream().map(child -> parts[child]).toList());
            if (term == 0) {
                inner.add(flat);
            }
            Affine bracket = builder.varyingSum(inner);
            // The products' errors have no common sign, so they add up as the square root of their number.
            double each = Math.min(LOOSEST_PRODUCT, tolerance / (Math.sqrt(brackets.length) * positive(largest[term])));
            parts[term] = term == 0 ? bracket : builder.product(parts[term], 1, bracket, 1, each);
        }
        return builder.varyingSum(List.of(builder.clamp(parts[0], Interval.UNIT)));
    }

    private double[] largestBrackets() {
        double[] largest = new double[monomials.size()];
        for (FittedChart chart : charts) {
            double[] sizes = sizes(scaled(chart));
            Arrays.setAll(largest, term -> Math.max(largest[term], sizes[term]));
        }
        return largest;
    }

    /** The coefficients of the plain monomials, for coordinates that are scaled into [-1, 1]. */
    private double[] scaled(FittedChart chart) {
        double[] factors = new double[monomials.size()];
        factors[0] = 1;
        for (int term = 1; term < factors.length; term++) {
            factors[term] = factors[monomials.parents[term]]
                    * monomials.factors[term]
                    * chart.limits(monomials.coordinates[term]).magnitude();
        }
        return MathArrays.ebeMultiply(factors, chart.coefficients());
    }

    /** What multiplies each term's part in its parent: a leaf's coefficient, or a bound on a bracket. */
    private double[] sizes(double[] scaled) {
        double[] sizes = scaled.clone();
        for (int term : brackets) {
            double sum = Math.abs(scaled[term]);
            for (int child : children.get(term)) {
                sum += Math.abs(sizes[child]);
            }
            sizes[term] = SLACK * sum;
        }
        return sizes;
    }

    /** Adds the chart's coefficients to a row. */
    void row(FittedChart chart, DoubleConsumer row) {
        for (int j = 0; j < monomials.curved; j++) {
            Interval limits = chart.limits(j);
            map(chart, j, 1 / positive(limits.radius()), -limits.middle(), row);
            row.accept(limits.radius() / positive(limits.magnitude()));
            row.accept(limits.middle() / positive(limits.magnitude()));
        }
        Interval limits = chart.limits(monomials.curved);
        double perValue = 1 / positive(limits.radius());
        map(chart, monomials.curved, perValue, 0, row);
        double[] scaled = scaled(chart);
        double[] sizes = sizes(scaled);
        for (int term : brackets) {
            double scale = term == 0 ? perValue : 1 / positive(sizes[term]);
            children.get(term).forEach(child -> row.accept(scale * sizes[child]));
            if (term == 0) {
                row.accept(1);
            }
            row.accept(scale * (term == 0 ? scaled[0] - limits.middle() : scaled[term]));
        }
        row.accept(limits.radius() / unit);
        row.accept((limits.middle() - offset) / unit);
    }

    /** The weights and the bias of the coordinate along an axis, shifted and then scaled. */
    private static void map(FittedChart chart, int axis, double scale, double shift, DoubleConsumer row) {
        for (double weight : chart.axes()[axis]) {
            row.accept(scale * weight);
        }
        row.accept(scale * (shift - Vectors.dot(chart.axes()[axis], chart.origin())));
    }
}
