package dev.epsnet.proof.graph;

import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.CalledFunction;
import dev.epsnet.api.formula.ImplicitFunction;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.proof.rewrite.FormulaSimplifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.dfp.Dfp;
import org.hipparchus.dfp.DfpField;

/** Graphs of formulas on boxes, and their values to forty digits. */
public final class GraphFixtures {
    private static final DfpField FIELD = new DfpField(40);

    private GraphFixtures() {}

    /** A formula in x, y and z, as many of them as there are ranges. */
    public record BoxedFormula(Program program, List<Interval> box, CoordinateBounds coordinates) {
        public static BoxedFormula of(String formula, Interval... box) {
            List<String> names = List.of("x", "y", "z").subList(0, box.length);
            List<Piece> pieces = List.of(Piece.of(
                    IntStream.range(0, box.length)
                            .mapToObj(i -> new Parameter(names.get(i), box[i], false))
                            .toList(),
                    names));
            return new BoxedFormula(
                    Program.of(names, List.of(formula)),
                    List.of(box),
                    new CoordinateBounds(new ManifoldDomain(() -> pieces)));
        }

        public FormulaGraph graph() {
            return FormulaSimplifier.graph(program, coordinates);
        }

        public GraphRanges plain() {
            return GraphRanges.plain(coordinates, graph());
        }

        /** Random points, a fifth of whose coordinates lie at the ends. */
        public List<double[]> points(int count) {
            SplittableRandom random = new SplittableRandom(program.steps().size());
            return Stream.generate(() -> box.stream()
                            .mapToDouble(side -> side.at(random.nextDouble(-0.125, 1.125)))
                            .toArray())
                    .limit(count)
                    .toList();
        }

        public double exactValue(double[] point) {
            return program.evaluate(
                            new FortyDigits(),
                            Arrays.stream(point).mapToObj(FIELD::newDfp).toList())
                    .get(0)
                    .toDouble();
        }
    }

    /** The graph's first output at the point, by intervals. */
    public static Interval valueAt(FormulaGraph graph, double[] point) {
        List<Interval> atoms =
                new ArrayList<>(Arrays.stream(point).mapToObj(Interval::of).toList());
        graph.nodes()
                .forEach(node -> atoms.add(node.over(node.arguments().stream()
                        .map(form -> form.over(atoms::get))
                        .toList())));
        return graph.outputs().get(0).over(atoms::get);
    }

    private static final class FortyDigits implements Arithmetic<Dfp> {
        @Override
        public Dfp constant(Interval enclosure) {
            return FIELD.newDfp(enclosure.middle());
        }

        /** A root, by one secant step from its value in floating point, which doubles its digits. */
        @Override
        public Dfp call(CalledFunction function, List<Dfp> arguments) {
            UnaryOperator<Dfp> residual = unknown -> ((ImplicitFunction) function)
                    .equation()
                    .evaluate(this, ImplicitFunction.with(arguments, unknown))
                    .get(0);
            Dfp near = FIELD.newDfp(
                    function.value(arguments.stream().mapToDouble(Dfp::toDouble).toArray()));
            Dfp slope = residual.apply(near.add(1e-15))
                    .subtract(residual.apply(near))
                    .divide(1e-15);
            return near.subtract(residual.apply(near).divide(slope));
        }

        @Override
        public Dfp apply(Operator operator, Dfp a, Dfp b) {
            return switch (operator) {
                case ADD -> a.add(b);
                case SUBTRACT -> a.subtract(b);
                case MULTIPLY -> a.multiply(b);
                case DIVIDE -> a.divide(b);
                case POWER ->
                    b.equals(b.rint())
                            ? a.pow(b.intValue())
                            : a.log().multiply(b).exp();
                case NEGATE -> a.negate();
                case SIN -> a.sin();
                case COS -> a.cos();
                case COSH -> a.cosh();
                case EXP -> a.exp();
                case LOG -> a.log();
                case LOG10 -> a.log().divide(FIELD.getLn10());
                case SQRT -> a.sqrt();
                case ABS -> a.abs();
                case MAX -> a.greaterThan(b) ? a : b;
                case MIN -> a.lessThan(b) ? a : b;
                default -> throw new UnsupportedOperationException(operator.name());
            };
        }
    }
}
