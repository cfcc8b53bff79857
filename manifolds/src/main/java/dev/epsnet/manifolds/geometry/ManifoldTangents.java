package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Site;
import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.CalledFunction;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.hipparchus.analysis.differentiation.Gradient;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.LUDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.util.MathArrays;

/** The derivatives of a manifold's own coordinates along its parameters, exact but for rounding. */
public final class ManifoldTangents {
    /** A tangent counts as lost where less than this fraction of the longest is left of it, as at a pole. */
    private static final double DEGENERATE = 1e-7;

    private ManifoldTangents() {}

    /** One vector for each parameter. */
    public static double[][] at(ManifoldDomain domain, Site site) {
        double[] parameters = site.parameters();
        List<Gradient> coordinates = domain.piece(site.piece())
                .coordinates()
                .evaluate(
                        new GradientArithmetic(parameters.length),
                        IntStream.range(0, parameters.length)
                                .mapToObj(axis -> Gradient.variable(parameters.length, axis, parameters[axis]))
                                .toList());
        return Matrices.transposed(
                coordinates.stream().map(Gradient::getGradient).toArray(double[][]::new));
    }

    /** An orthonormal basis of the tangent space, in the order of the parameters; or nothing where they do not span it. */
    public static Optional<double[][]> frame(ManifoldDomain domain, Site site) {
        double[][] frame = at(domain, site);
        List<Interval> box = domain.piece(site.piece()).box();
        Arrays.setAll(frame, axis -> MathArrays.scale(box.get(axis).width(), frame[axis]));
        double longest =
                Arrays.stream(frame).mapToDouble(MathArrays::safeNorm).max().orElseThrow();
        for (int axis = 0; axis < frame.length; axis++) {
            double[] rest = without(Arrays.copyOf(frame, axis), frame[axis]);
            double length = MathArrays.safeNorm(rest);
            if (!(length > DEGENERATE * longest)) {
                return Optional.empty();
            }
            frame[axis] = MathArrays.scale(1 / length, rest);
        }
        return Optional.of(frame);
    }

    /** The volume that the vectors span. */
    public static double density(double[][] tangents) {
        RealMatrix rows = new Array2DRowRealMatrix(tangents, false);
        return Math.sqrt(Math.abs(new LUDecomposition(rows.multiplyTransposed(rows), 0).getDeterminant()));
    }

    /** The vector less its parts along orthonormal directions. A second pass removes what rounding left of them. */
    public static double[] without(double[][] directions, double[] vector) {
        double[] rest = vector.clone();
        for (int pass = 0; pass < 2; pass++) {
            for (double[] direction : directions) {
                Vectors.addTo(rest, -Vectors.dot(rest, direction), direction);
            }
        }
        return rest;
    }

    private record GradientArithmetic(int variables) implements Arithmetic<Gradient> {
        @Override
        public Gradient constant(Interval enclosure) {
            return Gradient.constant(variables, enclosure.middle());
        }

        @Override
        public Gradient apply(Operator operator, Gradient a, Gradient b) {
            return switch (operator) {
                case ADD -> a.add(b);
                case SUBTRACT -> a.subtract(b);
                case MULTIPLY -> a.multiply(b);
                case DIVIDE -> a.divide(b);
                case POWER -> MathArrays.safeNorm(b.getGradient()) == 0 ? a.pow(b.getValue()) : a.pow(b);
                case NEGATE -> a.negate();
                case SIN -> a.sin();
                case COS -> a.cos();
                case TAN -> a.tan();
                case ASIN -> a.asin();
                case ACOS -> a.acos();
                case ATAN -> a.atan();
                case SINH -> a.sinh();
                case COSH -> a.cosh();
                case TANH -> a.tanh();
                case EXP -> a.exp();
                case LOG -> a.log();
                case LOG10 -> a.log10();
                case SQRT -> a.sqrt();
                case ABS -> a.abs();
                case MIN -> a.getValue() <= b.getValue() ? a : b;
                case MAX -> a.getValue() >= b.getValue() ? a : b;
                default -> {
                    Interval x = Interval.of(a.getValue());
                    yield a.compose(
                            operator.apply(a.getValue(), 0),
                            operator.slopeInLeft(x, x).middle());
                }
            };
        }

        @Override
        public Gradient call(CalledFunction function, List<Gradient> arguments) {
            double[] point = arguments.stream().mapToDouble(Gradient::getValue).toArray();
            List<Interval> slopes =
                    function.slopes(Arrays.stream(point).mapToObj(Interval::of).toList());
            double[] gradient = new double[variables];
            for (int i = 0; i < point.length; i++) {
                Vectors.addTo(gradient, slopes.get(i).middle(), arguments.get(i).getGradient());
            }
            return new Gradient(function.value(point), gradient);
        }
    }
}
