package dev.epsnet.api.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.number.Interval;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Prints random trees with as few parentheses as the grammar allows, and reads them back. */
class RandomFormulaTest {
    private static final int SUM = 0;
    private static final int PRODUCT = 1;
    private static final int SIGNED = 2;
    private static final int OPERAND = 3;
    private static final double X = 0.7;
    private static final double Y = -1.3;

    private static final List<Map.Entry<String, DoubleUnaryOperator>> FUNCTIONS = List.of(
            Map.entry("sin", Math::sin),
            Map.entry("cos", Math::cos),
            Map.entry("tan", Math::tan),
            Map.entry("asin", Math::asin),
            Map.entry("acos", Math::acos),
            Map.entry("atan", Math::atan),
            Map.entry("sinh", Math::sinh),
            Map.entry("cosh", Math::cosh),
            Map.entry("tanh", Math::tanh),
            Map.entry("exp", Math::exp),
            Map.entry("log", Math::log),
            Map.entry("log10", Math::log10),
            Map.entry("sqrt", Math::sqrt),
            Map.entry("LN", Math::log),
            Map.entry("np.arctan", Math::atan),
            Map.entry("math.fabs", Math::abs),
            Map.entry("log2", t -> Math.log(t) / Math.log(2)),
            Map.entry("wave", t -> Math.sin(t) * Y),
            Map.entry("abs", Math::abs));

    /** A printed tree, how tightly its top binds, and its value. */
    private record PrintedTree(String text, int binding, double value) {
        /** An infinity becomes NaN, so that a tree that meets one is left out. */
        PrintedTree {
            value = Double.isFinite(value) ? value : Double.NaN;
        }

        String bindingAtLeast(int needed) {
            return binding >= needed ? text : "(" + text + ")";
        }
    }

    @Property(seed = "1", tries = 1000)
    void aPrintedTreeKeepsItsValue(@ForAll long seed) {
        PrintedTree tree = tree(new SplittableRandom(seed), 4);
        Assume.that(Double.isFinite(tree.value()));
        Scope scope = new Scope(List.of("x", "y"), Map.of("wave(x)", "sin(x)*y"));
        scope.add("formula", tree.text());
        Program program = scope.program();
        assertThat(program.evaluate(X, Y)[0]).as(tree.text()).isCloseTo(tree.value(), within(0.0));
        assertThat(program.evaluateColumns(new double[][] {{Y, X}, {X, Y}}, 2)[0][1])
                .isCloseTo(tree.value(), within(0.0));
        Interval enclosure = program.evaluate(Arithmetic.INTERVALS, List.of(Interval.of(X), Interval.of(Y)))
                .get(0);
        assertThat(tree.value()).as(tree.text()).matches(enclosure::contains);
    }

    @Property(seed = "1", tries = 200)
    void aTableIsReadAlongStraightLines(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] knots =
                random.ints(9, -20, 20).distinct().sorted().asDoubleStream().toArray();
        double[] values = random.doubles(knots.length, -5, 5).toArray();
        Program table = Program.of(
                List.of("x"), List.of("interp(x, " + Arrays.toString(knots) + ", " + Arrays.toString(values) + ")"));
        for (int i = 0; i + 1 < knots.length; i++) {
            double share = random.nextDouble();
            assertThat(table.evaluate(knots[i] + share * (knots[i + 1] - knots[i]))[0])
                    .isCloseTo(values[i] + share * (values[i + 1] - values[i]), within(1e-12));
        }
        assertThat(table.evaluate(-30)[0]).isEqualTo(values[0]);
        assertThat(table.evaluate(30)[0]).isCloseTo(values[knots.length - 1], within(1e-12));
    }

    private static PrintedTree tree(SplittableRandom random, int depth) {
        if (depth == 0) {
            return random.nextBoolean() ? new PrintedTree("x", OPERAND, X) : new PrintedTree("y", OPERAND, Y);
        }
        PrintedTree a = tree(random, depth - 1);
        PrintedTree b = tree(random, random.nextInt(depth));
        Map.Entry<String, DoubleUnaryOperator> function = FUNCTIONS.get(random.nextInt(FUNCTIONS.size()));
        return switch (random.nextInt(16)) {
            case 0 -> infix(a, " + ", b, SUM, a.value() + b.value());
            case 1 -> infix(a, "-", b, SUM, a.value() - b.value());
            case 2 -> infix(a, "*", b, PRODUCT, a.value() * b.value());
            case 3 -> infix(b, " / ", a, PRODUCT, b.value() / a.value());
            case 4 -> new PrintedTree("-" + a.bindingAtLeast(SIGNED), SIGNED, -a.value());
            case 5 ->
                new PrintedTree(
                        b.bindingAtLeast(OPERAND) + (random.nextBoolean() ? "^" : "**") + a.bindingAtLeast(SIGNED),
                        SIGNED,
                        Double.isNaN(b.value()) ? Double.NaN : Math.pow(b.value(), a.value()));
            case 6 ->
                new PrintedTree("min(" + a.text() + ", " + b.text() + ")", OPERAND, Math.min(a.value(), b.value()));
            case 7 -> new PrintedTree("max(" + a.text() + ",2.5)", OPERAND, Math.max(a.value(), 2.5));
            case 8 -> infix(a, random.nextBoolean() ? " .* " : "×", b, PRODUCT, a.value() * b.value());
            case 9 -> new PrintedTree(a.bindingAtLeast(OPERAND) + "³", SIGNED, Math.pow(a.value(), 3));
            case 10 ->
                new PrintedTree("clip(" + a.text() + ", −1, .5)", OPERAND, Math.min(Math.max(a.value(), -1), 0.5));
            case 11 ->
                new PrintedTree(
                        "hypot(" + a.text() + ", " + b.text() + ")",
                        OPERAND,
                        Math.sqrt(Math.pow(a.value(), 2) + Math.pow(b.value(), 2)));
            case 12 -> new PrintedTree("e^" + a.bindingAtLeast(SIGNED), SIGNED, Math.exp(a.value()));
            default ->
                new PrintedTree(
                        function.getKey() + "(" + a.text() + ")",
                        OPERAND,
                        function.getValue().applyAsDouble(a.value()));
        };
    }

    private static PrintedTree infix(PrintedTree left, String symbol, PrintedTree right, int binding, double value) {
        return new PrintedTree(
                left.bindingAtLeast(binding) + symbol + right.bindingAtLeast(binding + 1), binding, value);
    }
}
