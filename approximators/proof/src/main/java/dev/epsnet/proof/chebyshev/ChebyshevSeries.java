package dev.epsnet.proof.chebyshev;

import java.util.Arrays;
import org.hipparchus.util.MathArrays;

/** A sum of coefficients times products of Chebyshev polynomials, on the cube [-1, 1]^d. It is immutable. */
public final class ChebyshevSeries {
    public static final ChebyshevSeries ZERO = new SeriesSum().toSeries();

    private final long[] terms;
    private final double[] coefficients;

    private ChebyshevSeries(long[] terms, double[] coefficients) {
        this.terms = terms;
        this.coefficients = coefficients;
    }

    /** The series of one term, as {@link PackedDegrees} packs it. */
    public static ChebyshevSeries of(long term, double coefficient) {
        return new SeriesSum().add(term, coefficient).toSeries();
    }

    public int size() {
        return terms.length;
    }

    public long term(int index) {
        return terms[index];
    }

    public double coefficient(int index) {
        return coefficients[index];
    }

    public double constant() {
        for (int i = 0; i < terms.length; i++) {
            if (terms[i] == 0) {
                return coefficients[i];
            }
        }
        return 0;
    }

    /** The sum of the coefficients' sizes, which bounds the series on its cube. */
    public double norm() {
        double norm = 0;
        for (double coefficient : coefficients) {
            norm += Math.abs(coefficient);
        }
        return norm;
    }

    public int degree(int axis) {
        int degree = 0;
        for (long term : terms) {
            degree = Math.max(degree, PackedDegrees.along(term, axis));
        }
        return degree;
    }

    /** The highest total degree of a term. */
    public int degree() {
        int degree = 0;
        for (long term : terms) {
            degree = Math.max(degree, PackedDegrees.total(term));
        }
        return degree;
    }

    /** The terms that pass the test. */
    public ChebyshevSeries filter(TermPredicate test) {
        long[] keptTerms = new long[terms.length];
        double[] keptCoefficients = new double[terms.length];
        int kept = 0;
        for (int i = 0; i < terms.length; i++) {
            if (test.passes(terms[i], coefficients[i])) {
                keptTerms[kept] = terms[i];
                keptCoefficients[kept++] = coefficients[i];
            }
        }
        return kept == terms.length
                ? this
                : new ChebyshevSeries(Arrays.copyOf(keptTerms, kept), Arrays.copyOf(keptCoefficients, kept));
    }

    /** The series less its coefficients that are smaller than the threshold. */
    public ChebyshevSeries above(double threshold) {
        return filter((term, coefficient) -> Math.abs(coefficient) >= threshold);
    }

    public ChebyshevSeries times(double factor) {
        return new ChebyshevSeries(terms, MathArrays.scale(factor, coefficients));
    }

    /** By {@code 2 T_a T_b = T_(a+b) + T_|a-b|}. The degrees must sum to at most {@link PackedDegrees#MAX_DEGREE}. */
    public ChebyshevSeries times(ChebyshevSeries other) {
        SeriesSum product = new SeriesSum();
        for (int i = 0; i < terms.length; i++) {
            for (int j = 0; j < other.terms.length; j++) {
                addProduct(product, terms[i], other.terms[j], 0, coefficients[i] * other.coefficients[j]);
            }
        }
        return product.toSeries();
    }

    private static void addProduct(SeriesSum product, long first, long second, long done, double coefficient) {
        if (first == 0 || second == 0) {
            product.add(done + first + second, coefficient);
            return;
        }
        int axis = PackedDegrees.firstAxis(first);
        int a = PackedDegrees.along(first, axis);
        int b = PackedDegrees.along(second, axis);
        long firstRest = first - PackedDegrees.of(axis, a);
        long secondRest = second - PackedDegrees.of(axis, b);
        addProduct(
                product,
                firstRest,
                secondRest,
                done + PackedDegrees.of(axis, a + b),
                b == 0 ? coefficient : coefficient / 2);
        if (b != 0) {
            addProduct(product, firstRest, secondRest, done + PackedDegrees.of(axis, Math.abs(a - b)), coefficient / 2);
        }
    }

    /** A test of one term. */
    public interface TermPredicate {
        boolean passes(long term, double coefficient);
    }

    /** Adds up terms, in a hash table that keeps them in the order of their first arrival. */
    public static final class SeriesSum {
        private long[] terms = new long[8];
        private double[] coefficients = new double[8];

        /** One more than the index of the term in each slot, or 0 for none. At most half are in use. */
        private int[] slots = new int[16];

        private int size;

        /** Starts at zero. */
        public SeriesSum() {}

        public SeriesSum add(long term, double coefficient) {
            if (size == terms.length) {
                grow();
            }
            int slot = slot(term);
            if (slots[slot] == 0) {
                terms[size] = term;
                slots[slot] = ++size;
            }
            coefficients[slots[slot] - 1] += coefficient;
            return this;
        }

        public SeriesSum add(double factor, ChebyshevSeries series) {
            for (int i = 0; i < series.terms.length; i++) {
                add(series.terms[i], factor * series.coefficients[i]);
            }
            return this;
        }

        public ChebyshevSeries toSeries() {
            return new ChebyshevSeries(Arrays.copyOf(terms, size), Arrays.copyOf(coefficients, size))
                    .filter((term, coefficient) -> coefficient != 0);
        }

        private int slot(long term) {
            int slot = (int) ((term * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(slots.length - 1L));
            while (slots[slot] != 0 && terms[slots[slot] - 1] != term) {
                slot = (slot + 1) & (slots.length - 1);
            }
            return slot;
        }

        private void grow() {
            terms = Arrays.copyOf(terms, 4 * size);
            coefficients = Arrays.copyOf(coefficients, terms.length);
            slots = new int[2 * terms.length];
            for (int i = 0; i < size; i++) {
                slots[slot(terms[i])] = i + 1;
            }
        }
    }
}
