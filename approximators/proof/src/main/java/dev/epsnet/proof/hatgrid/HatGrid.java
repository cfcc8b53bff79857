package dev.epsnet.proof.hatgrid;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Lattice;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.proof.norm.ParameterJets;
import dev.epsnet.proof.sawtooth.SawtoothProduct;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * One patch for each node of a grid on the unit cube. With z the distance from the node in steps, a patch is the product
 * of the hats {@code relu(1 - |z|)} and a polynomial in z. A patch's row holds minus its node, and then for each output
 * the polynomial's coefficients over their total size, the constant last, and that size.
 *
 * @param teeth those of every product
 */
public record HatGrid(Lattice nodes, int degree, int outputs, int teeth) {
    private TaylorSpace space() {
        return ParameterJets.space(nodes.dimension(), degree);
    }

    /** The number of coefficients in each polynomial. */
    public int terms() {
        return space().size(degree);
    }

    /** The sum of the patches, for a point of the cube. {@code limits} bound the sum of their sizes in each output. */
    public List<Affine> sum(CircuitBuilder builder, List<Affine> point, IntFunction<double[]> rows, double[] limits) {
        return builder.patches(
                point,
                new Gate.Support(
                        nodes,
                        Arrays.stream(limits).mapToObj(Interval.ZERO::widen).toList()),
                List.of(family(rows)));
    }

    public Family family(IntFunction<double[]> rows) {
        CircuitBuilder builder = new CircuitBuilder(nodes.dimension());
        double tolerance = new SawtoothProduct(teeth).error();
        BinaryOperator<Affine> product = (left, right) -> builder.product(left, 1, right, 1, tolerance);
        List<Affine> offsets = builder.inputs().stream()
                .map(input -> builder.varyingShift(input.times(nodes.steps())))
                .toList();
        Affine hat = offsets.stream()
                .map(z -> builder.relu(
                        Affine.constant(1).plus(-1, builder.relu(z)).plus(-1, builder.relu(z.times(-1)))))
                .toList()
                .stream()
                .reduce(product)
                .orElseThrow();
        TaylorSpace space = space();
        List<Affine> monomials = new ArrayList<>();
        for (int i = 1; i < terms(); i++) {
            Affine z = offsets.get(space.firstAxis(i));
            monomials.add(space.parent(i) == 0 ? z : product.apply(monomials.get(space.parent(i) - 1), z));
        }
        List<Affine> values = Stream.generate(
                        () -> builder.varyingMultiple(product.apply(builder.varyingSum(monomials), hat)))
                .limit(outputs)
                .toList();
        return builder.family(values, nodes.size(), rows);
    }

    /** The row of a node, given each output's coefficients in the order of a {@link TaylorSpace}. */
    public static double[] row(int[] node, List<double[]> polynomials) {
        DoubleStream.Builder row = DoubleStream.builder();
        Arrays.stream(node).forEach(step -> row.add(-step));
        for (double[] coefficients : polynomials) {
            // A shade over, so that the shares add up to no more than 1 once rounded.
            double size =
                    Rounding.inflate(Arrays.stream(coefficients).map(Math::abs).sum());
            for (int i = 1; i <= coefficients.length; i++) {
                row.add(size < Double.MIN_NORMAL ? 0 : coefficients[i % coefficients.length] / size);
            }
            row.add(size);
        }
        return row.build().toArray();
    }

    /** The factor on one output's polynomial. */
    public double size(double[] row, int output) {
        return row[nodes.dimension() + output * (terms() + 1) + terms()];
    }

    /** A coefficient of one output's polynomial, before that factor. */
    public double share(double[] row, int output, int monomial) {
        return row[nodes.dimension() + output * (terms() + 1) + (monomial + terms() - 1) % terms()];
    }

    /**
     * How many times one product's error reaches the sum. At most 2^d patches are open, and each has d products for its
     * hat; the exact hats add up to 1, so the errors of the monomials count only once.
     *
     * @param size bounds the total size of any polynomial's coefficients
     * @param inMonomials bounds the sum of the sizes of its coefficients, each times the products in its monomial
     */
    public static double productGain(int dimension, double size, double inMonomials) {
        return Rounding.inflate(Math.scalb(dimension * size, dimension) + inMonomials);
    }
}
