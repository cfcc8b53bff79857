package dev.epsnet.proof.taylormodel;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * The functions on the cube [-1, 1]^d that stay within a remainder of a polynomial. The result of each operation holds
 * the exact result for all members of the operands: truncated terms and rounding go into the remainder.
 */
public final class TaylorModel {
    private final TaylorSpace space;
    private final double[] coefficients;
    private final double remainder;

    /** The sum of the sizes of the coefficients of each degree. */
    private final double[] norms;

    private final double norm;

    TaylorModel(TaylorSpace space, double[] coefficients, double remainder) {
        this.space = space;
        this.coefficients = coefficients;
        this.norms = new double[space.countUpTo.length];
        double total = 0;
        for (int degree = 0, i = 0; degree < norms.length; degree++) {
            double sum = 0;
            for (; i < space.countUpTo[degree]; i++) {
                sum += Math.abs(coefficients[i]);
            }
            norms[degree] = sum;
            total += sum;
        }
        this.norm = total;
        this.remainder = Double.isFinite(total + remainder) ? Rounding.inflate(remainder) : Double.POSITIVE_INFINITY;
    }

    /** The affine map of models. */
    public static TaylorModel of(TaylorSpace space, Affine map, IntFunction<TaylorModel> wires) {
        ModelSum sum = new ModelSum(space).add(Interval.of(map.bias()));
        for (int term = 0; term < map.size(); term++) {
            sum.add(map.weight(term), wires.apply(map.wire(term)));
        }
        return sum.toModel();
    }

    public TaylorSpace space() {
        return space;
    }

    /** The polynomial at the centre of the cube. */
    public double centre() {
        return coefficients[0];
    }

    public double remainder() {
        return remainder;
    }

    /** Holds every value of every member. */
    public Interval range() {
        if (Double.isInfinite(remainder)) {
            return Interval.ALL;
        }
        double below = remainder;
        double above = remainder;
        for (int i = 1; i < coefficients.length; i++) {
            double coefficient = coefficients[i];
            boolean even = space.isEven[i];
            below += even && coefficient > 0 ? 0 : Math.abs(coefficient);
            above += even && coefficient < 0 ? 0 : Math.abs(coefficient);
        }
        double slack = Rounding.error(coefficients.length, below + above);
        return new Interval(
                Rounding.sumDown(coefficients[0], -(below + slack)), Rounding.sumUp(coefficients[0], above + slack));
    }

    /** How much the terms of that degree and above owe to one variable. */
    public double variation(int axis, int leastDegree) {
        double variation = 0;
        for (int i = space.countUpTo[leastDegree - 1]; i < coefficients.length; i++) {
            variation += space.powers[axis][i] * Math.abs(coefficients[i]);
        }
        return variation;
    }

    public TaylorModel plus(Interval constant) {
        return new ModelSum(space).add(1, this).add(constant).toModel();
    }

    public TaylorModel plus(double factor, TaylorModel other) {
        return new ModelSum(space).add(1, this).add(factor, other).toModel();
    }

    public TaylorModel times(double factor) {
        return new ModelSum(space).add(factor, this).toModel();
    }

    public TaylorModel times(TaylorModel other) {
        return times(other, space.order());
    }

    /** The product, with terms above that order moved into the remainder. */
    TaylorModel times(TaylorModel other, int order) {
        double[] product = new double[coefficients.length];
        double[] factors = other.coefficients;
        double dropped = 0;
        // A square needs each pair of terms only once.
        boolean isSquare = other == this;
        for (int degree = 0, i = 0; degree < norms.length; degree++) {
            int partners = degree <= order ? space.countUpTo[order - degree] : 0;
            for (; i < space.countUpTo[degree]; i++) {
                double coefficient = coefficients[i];
                if (coefficient != 0 && !isSquare) {
                    addProducts(product, space.products[i], coefficient, factors, 0, partners);
                } else if (coefficient != 0 && i < partners) {
                    product[space.products[i][i]] += coefficient * coefficient;
                    addProducts(product, space.products[i], 2 * coefficient, factors, i + 1, partners);
                }
            }
            for (int high = Math.max(0, order - degree + 1); high < norms.length; high++) {
                dropped += norms[degree] * other.norms[high];
            }
        }
        double spill = remainder * (other.norm + other.remainder) + norm * other.remainder;
        // The constant term, which is most of the norm, is a single product.
        double ofConstants = norms[0] * other.norms[0];
        double rounding = Rounding.error(4, norm * other.norm + Double.MIN_NORMAL)
                + Rounding.error(coefficients.length, Math.abs(norm * other.norm - ofConstants));
        return new TaylorModel(space, product, dropped + spill + rounding);
    }

    private static void addProducts(double[] sums, int[] targets, double factor, double[] others, int from, int to) {
        for (int j = from; j < to; j++) {
            sums[targets[j]] += factor * others[j];
        }
    }

    /** The polynomial alone, cut or extended to the order of another space. It encloses nothing that this does. */
    TaylorModel polynomialIn(TaylorSpace other) {
        return new TaylorModel(other, Arrays.copyOf(coefficients, other.size()), 0);
    }

    /** The same functions on one half of the cube, stretched to a whole one. */
    public TaylorModel half(int axis, boolean upper) {
        double[] shifted = new double[coefficients.length];
        int[] lowered = space.lowered[axis];
        double step = upper ? 1 : -1;
        for (int i = 0; i < coefficients.length; i++) {
            int power = space.powers[axis][i];
            double[] weights = space.halved[power];
            double coefficient = coefficients[i];
            for (int target = i; power >= 0; target = lowered[target], power--) {
                shifted[target] += coefficient * weights[power];
                coefficient *= step;
            }
        }
        return new TaylorModel(space, shifted, remainder + Rounding.error(space.order() + 2L, norm));
    }

    /** Adds up multiples of models. */
    public static final class ModelSum {
        private final TaylorSpace space;
        private final double[] coefficients;
        private double remainder;
        private double norm;
        private int count;

        public ModelSum(TaylorSpace space) {
            this.space = space;
            this.coefficients = new double[space.size()];
        }

        public ModelSum add(double factor, TaylorModel model) {
            if (factor != 0) {
                Vectors.addTo(coefficients, factor, model.coefficients);
                remainder += Math.abs(factor) * model.remainder;
                norm += Math.abs(factor) * model.norm + Double.MIN_NORMAL;
                count++;
            }
            return this;
        }

        /** Adds a multiple whose factor is known only to lie in an interval. */
        public ModelSum add(Interval factor, TaylorModel model) {
            remainder += Rounding.productUp(factor.radius(), model.norm + model.remainder);
            return add(factor.middle(), model);
        }

        public ModelSum add(Interval constant) {
            coefficients[0] += constant.middle();
            remainder += constant.radius();
            norm += constant.magnitude();
            count++;
            return this;
        }

        /** The sum. Nothing may be added afterward. */
        public TaylorModel toModel() {
            return new TaylorModel(space, coefficients, remainder + Rounding.error(count, norm));
        }
    }
}
