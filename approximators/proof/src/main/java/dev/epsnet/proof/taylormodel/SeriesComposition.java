package dev.epsnet.proof.taylormodel;

import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A Chebyshev series as a function of Taylor models. The series is first re-expanded about the models' centre, where
 * its large terms cancel; running the circuit that computes it would instead add up the remainder of each.
 */
public final class SeriesComposition {
    private final int variables;
    private final double radius;

    /** The series' terms and all lower ones, ascending. They number the monomials of a re-expansion too. */
    private final long[] terms;

    private final double[] coefficients;

    /** By axis: the runs of terms that differ along that axis alone, from degree 0 up. */
    private final int[][][] fibres;

    private final int[] degrees;

    /**
     * Prepares a series in that many variables, which stands for a function within {@code radius} of it.
     *
     * @param slack how much more error may be accepted, to leave small terms out
     */
    public SeriesComposition(ChebyshevSeries whole, int variables, double radius, double slack) {
        double threshold = threshold(whole, slack);
        ChebyshevSeries series = whole.above(threshold);
        this.variables = variables;
        this.radius = Rounding.inflate(radius
                + whole.filter((term, size) -> Math.abs(size) < threshold).norm());
        this.degrees = IntStream.range(0, variables).map(series::degree).toArray();
        Set<Long> closure = new HashSet<>(Set.of(0L));
        IntStream.range(0, series.size()).forEach(i -> addWithLower(series.term(i), closure));
        this.terms = closure.stream().mapToLong(Long::longValue).sorted().toArray();
        this.coefficients = new double[terms.length];
        for (int i = 0; i < series.size(); i++) {
            coefficients[indexOf(series.term(i))] = series.coefficient(i);
        }
        this.fibres = IntStream.range(0, variables).mapToObj(this::fibres).toArray(int[][][]::new);
    }

    private static double threshold(ChebyshevSeries series, double slack) {
        double[] sizes = IntStream.range(0, series.size())
                .mapToDouble(i -> Math.abs(series.coefficient(i)))
                .sorted()
                .toArray();
        double dropped = 0;
        for (double size : sizes) {
            dropped += size;
            if (!(dropped <= slack)) {
                return size;
            }
        }
        return Double.POSITIVE_INFINITY;
    }

    private void addWithLower(long term, Set<Long> closure) {
        if (closure.add(term)) {
            for (int axis = 0; axis < variables; axis++) {
                if (PackedDegrees.along(term, axis) > 0) {
                    addWithLower(term - PackedDegrees.of(axis, 1), closure);
                }
            }
        }
    }

    private int[][] fibres(int axis) {
        return Arrays.stream(terms)
                .filter(term -> PackedDegrees.along(term, axis) == 0)
                .mapToObj(base -> IntStream.rangeClosed(0, degrees[axis])
                        .map(degree -> indexOf(base + PackedDegrees.of(axis, degree)))
                        .takeWhile(index -> index >= 0)
                        .toArray())
                .toArray(int[][]::new);
    }

    private int indexOf(long term) {
        return Arrays.binarySearch(terms, term);
    }

    /** About how many operations on whole models one use is worth. */
    public int cost(TaylorSpace space) {
        return space.size() + 8 * variables * terms.length / space.size();
    }

    /** A model of the function at the arguments. It holds wherever they are all within [-1, 1]. */
    public TaylorModel of(List<TaylorModel> arguments) {
        TaylorSpace space = arguments.get(0).space();
        double[] local = coefficients.clone();
        List<TaylorModel> offsets = new ArrayList<>();
        ShiftedBasis[] shifts = new ShiftedBasis[variables];
        for (int axis = 0; axis < variables; axis++) {
            TaylorModel argument = arguments.get(axis);
            TaylorModel offset = argument.plus(Interval.of(-argument.centre()));
            double reach = Math.max(0x1p-100, offset.range().magnitude());
            offsets.add(new TaylorModel.ModelSum(space)
                    .add(Interval.ONE.dividedBy(reach), offset)
                    .toModel());
            shifts[axis] = new ShiftedBasis(argument.centre(), reach, degrees[axis]);
            for (int[] fibre : fibres[axis]) {
                shifts[axis].apply(local, fibre);
            }
        }
        double error = Rounding.inflate(radius + errorOf(shifts, local, space.order()));
        return Double.isFinite(error)
                ? horner(local, 0, 0, offsets, space.order()).plus(Interval.ZERO.widen(error))
                : space.constant(Interval.ALL);
    }

    /** The monomials above the order, whose variables are at most 1 in size, and all that rounding did. */
    private double errorOf(ShiftedBasis[] shifts, double[] local, int order) {
        double dropped = 0;
        double magnitude = 0;
        double inTables = 0;
        for (int i = 0; i < terms.length; i++) {
            dropped += PackedDegrees.total(terms[i]) > order ? Math.abs(local[i]) : 0;
            if (coefficients[i] != 0) {
                double norm = Math.abs(coefficients[i]);
                double error = 0;
                for (int axis = 0; axis < variables; axis++) {
                    int degree = PackedDegrees.along(terms[i], axis);
                    norm *= shifts[axis].norms[degree];
                    error += (1 + error) * shifts[axis].errors[degree];
                }
                magnitude += norm;
                inTables += Math.abs(coefficients[i]) * error;
            }
        }
        return dropped + inTables + Rounding.error(Arrays.stream(degrees).sum() + 2L * variables, magnitude);
    }

    /** The monomials that extend {@code term} along {@code firstAxis} and later axes, divided by it. */
    private TaylorModel horner(double[] local, long term, int firstAxis, List<TaylorModel> offsets, int order) {
        TaylorModel.ModelSum sum =
                new TaylorModel.ModelSum(offsets.get(0).space()).add(Interval.of(local[indexOf(term)]));
        for (int axis = firstAxis; axis < variables; axis++) {
            long next = term + PackedDegrees.of(axis, 1);
            int index = indexOf(next);
            if (index >= 0 && order == 1) {
                sum.add(local[index], offsets.get(axis));
            } else if (index >= 0) {
                sum.add(1, horner(local, next, axis, offsets, order - 1).times(offsets.get(axis), order));
            }
        }
        return sum.toModel();
    }

    /** Each Chebyshev polynomial at {@code centre + reach * s}, in powers of s. */
    private static final class ShiftedBasis {
        private final double[][] powers;
        private final double[] norms;

        /** How far each is from the true polynomial, where its argument is within [-1, 1] and s is too. */
        private final double[] errors;

        ShiftedBasis(double centre, double reach, int degree) {
            powers = new double[degree + 2][];
            norms = new double[degree + 2];
            errors = new double[degree + 2];
            powers[0] = new double[] {1};
            powers[1] = new double[] {centre, reach};
            norms[0] = 1;
            norms[1] = Math.abs(centre) + reach;
            double residuals = 0;
            for (int k = 2; k <= degree; k++) {
                double[] row = Arrays.copyOf(powers[k - 2], k + 1);
                for (int j = 0; j <= k; j++) {
                    row[j] = (j < k ? 2 * centre * powers[k - 1][j] : 0)
                            + (j > 0 ? 2 * reach * powers[k - 1][j - 1] : 0)
                            - row[j];
                    norms[k] += Math.abs(row[j]);
                }
                powers[k] = row;
                // The rounding of step j reaches step k times U(k - j), a polynomial no larger than k - j + 1.
                residuals += Rounding.error(3, 2 * norms[1] * norms[k - 1] + norms[k - 2]);
                errors[k] = errors[k - 1] + residuals;
            }
        }

        /** Turns the Chebyshev coefficients at those places into coefficients of powers. */
        void apply(double[] values, int[] places) {
            for (int j = 0; j < places.length; j++) {
                double sum = 0;
                for (int k = j; k < places.length; k++) {
                    sum += values[places[k]] * powers[k][j];
                }
                values[places[j]] = sum;
            }
        }
    }
}
