package dev.epsnet.proof.rewrite;

import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.bounds.UnprovedException;
import dev.epsnet.proof.graph.FormulaGraph;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.GraphRanges;
import dev.epsnet.proof.graph.LinearForm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Copies a graph, with some of its nodes and outputs rewritten. Rules read the old graph and write the new one. */
public final class RewriteRound {
    /** With more folds, rounding would leave nothing of the argument. */
    public static final int MAX_FOLDS = 48;

    private static final Interval HALF = Interval.of(0.5);

    private final FormulaGraph graph;
    private final GraphBuilder builder;
    private final Logarithms logarithms;
    private final List<LinearForm> atoms = new ArrayList<>();
    private final Map<LinearForm, LinearForm> values = new HashMap<>();

    private RewriteRound(GraphRanges ranges) {
        this.graph = ranges.graph();
        this.builder = new GraphBuilder(graph.coordinates());
        this.logarithms = new Logarithms(ranges, builder, this::value);
        IntStream.range(0, graph.coordinates()).mapToObj(LinearForm::of).forEach(atoms::add);
    }

    /**
     * The graph after those rewrites, which is the same function wherever the old one is defined.
     *
     * @throws UnprovedException if a rule does not apply
     */
    public static FormulaGraph apply(GraphRanges ranges, List<Rewrite> rewrites) {
        Map<Integer, Rewrite> bySite = new HashMap<>();
        FormulaGraph graph = ranges.graph();
        for (Rewrite rewrite : rewrites) {
            require(rewrite.site() < graph.nodes().size() + graph.outputs().size()
                    && bySite.put(rewrite.site(), rewrite) == null);
        }
        return new RewriteRound(ranges).copy(bySite);
    }

    private FormulaGraph copy(Map<Integer, Rewrite> rewrites) {
        for (int site = 0; site < graph.nodes().size(); site++) {
            FormulaNode node = graph.nodes().get(site);
            Rewrite rewrite = rewrites.get(site);
            builder.origin(graph.origins().get(site));
            atoms.add(
                    rewrite == null
                            ? builder.node(node.on(
                                    node.arguments().stream().map(this::value).toList()))
                            : rewritten(LinearForm.of(graph.atomOf(site)), rewrite));
        }
        List<LinearForm> outputs = new ArrayList<>();
        for (LinearForm output : graph.outputs()) {
            Rewrite rewrite = rewrites.get(graph.nodes().size() + outputs.size());
            require(rewrite == null || rewrite.rule() == RewriteRule.PRODUCT);
            outputs.add(rewrite == null ? value(output) : rewritten(output, rewrite));
        }
        return builder.build(outputs);
    }

    /** A form of the old graph, in the new one. */
    private LinearForm value(LinearForm form) {
        // A rule that reads the very node that it replaces would go round in a circle.
        require(form.terms().isEmpty() || form.terms().lastKey() < atoms.size());
        return values.computeIfAbsent(form, key -> form.substituted(atoms::get));
    }

    private LinearForm rewritten(LinearForm form, Rewrite rewrite) {
        return switch (rewrite.rule()) {
            case PRODUCT -> product(PowerProduct.of(graph, form), rewrite.numbers());
            case LOGARITHM -> logarithm(operation(form));
            case PERIOD -> folded(operation(form), rewrite.numbers());
            case EVEN -> even(operation(form));
            case NORM -> norm(operation(form));
            case LOGARITHMIC_CALL -> logarithmicCall(form, rewrite.numbers());
        };
    }

    private FormulaNode.Operation operation(LinearForm form) {
        return (FormulaNode.Operation) graph.soleNode(form)
                .filter(FormulaNode.Operation.class::isInstance)
                .orElseThrow(RewriteRound::refusal);
    }

    private LinearForm product(PowerProduct whole, List<Integer> groupOfFactor) {
        require(groupOfFactor.size() == whole.powers().size());
        SortedMap<Integer, Map<LinearForm, Integer>> groups = new TreeMap<>();
        Iterator<Integer> next = groupOfFactor.iterator();
        whole.powers()
                .forEach((factor, power) -> groups.computeIfAbsent(next.next(), key -> new LinkedHashMap<>())
                        .put(factor, power));
        Interval coefficient = whole.coefficient();
        List<LinearForm> factors = new ArrayList<>();
        for (Map.Entry<Integer, Map<LinearForm, Integer>> group : groups.entrySet()) {
            PowerProduct product = new PowerProduct(Interval.ONE, group.getValue());
            if (group.getKey() == 0) {
                factors.add(builder.apply(Operator.EXP, logarithms.ofSize(product)));
                coefficient = coefficient.times(FactorSigns.of(logarithms.ranges(), product));
            } else {
                factors.add(builder.quotient(moved(product)));
            }
        }
        return builder.product(factors).times(coefficient);
    }

    private PowerProduct moved(PowerProduct product) {
        PowerProduct moved = PowerProduct.of(product.coefficient());
        for (Map.Entry<LinearForm, Integer> factor : product.powers().entrySet()) {
            moved = moved.times(PowerProduct.of(value(factor.getKey())).pow(factor.getValue()));
        }
        return moved;
    }

    private LinearForm logarithm(FormulaNode.Operation node) {
        require(node.is(Operator.LOG) || node.is(Operator.LOG10));
        LinearForm natural = logarithms.ofSum(node.arguments().get(0));
        return node.is(Operator.LOG)
                ? natural
                : natural.times(Elementary.log(Interval.of(10)).pow(-1));
    }

    /** By cos t = cos |t| = ±cos(|t| - nπ). An angle within 2^folds π of the centre ends within π of zero. */
    private LinearForm folded(FormulaNode.Operation node, List<Integer> numbers) {
        require((node.is(Operator.SIN) || node.is(Operator.COS)) && numbers.size() == 2);
        int centre = numbers.get(0);
        int folds = numbers.get(1);
        require(folds >= 1 && folds <= MAX_FOLDS);
        LinearForm halfTurn = LinearForm.of(Interval.PI);
        LinearForm angle = value(node.arguments().get(0))
                .plus(Interval.of(node.is(Operator.SIN) ? -0.5 - centre : -(double) centre), halfTurn);
        for (int fold = folds - 1; fold >= 0; fold--) {
            angle = builder.apply(Operator.ABS, angle).plus(Interval.of(-Math.scalb(1.0, fold)), halfTurn);
        }
        LinearForm cosine = builder.apply(Operator.COS, angle);
        return centre % 2 == 0 ? cosine.negate() : cosine;
    }

    /** Whether the rule {@link RewriteRule#EVEN} applies. */
    public static boolean isEven(FormulaNode node) {
        return node.is(Operator.COS)
                || node.is(Operator.COSH)
                || (node instanceof FormulaNode.Operation power
                        && power.is(Operator.POWER)
                        && power.exponent().constant().times(0.5).isInteger());
    }

    private LinearForm even(FormulaNode.Operation node) {
        require(isEven(node));
        return builder.node(node.on(
                List.of(builder.apply(Operator.ABS, value(node.arguments().get(0))))));
    }

    /** Whether the rule {@link RewriteRule#NORM} applies. */
    public static boolean isPowerOfSquares(FormulaGraph graph, FormulaNode node) {
        return (node.is(Operator.SQRT) || node.is(Operator.POWER))
                && node.arguments().get(0).summands().stream()
                        .map(term -> PowerProduct.of(graph, term))
                        .allMatch(term -> term.coefficient().low() > 0
                                && term.powers().values().stream().allMatch(power -> power % 2 == 0));
    }

    private LinearForm norm(FormulaNode.Operation node) {
        require(isPowerOfSquares(graph, node));
        List<LinearForm> sides = new ArrayList<>();
        for (LinearForm term : node.arguments().get(0).summands()) {
            PowerProduct square = PowerProduct.of(graph, term);
            Map<LinearForm, Integer> halved = new LinkedHashMap<>(square.powers());
            halved.replaceAll((factor, power) -> power / 2);
            sides.add(
                    builder.quotient(moved(new PowerProduct(square.coefficient().sqrt(), halved))));
        }
        LinearForm length = sides.size() == 1
                ? builder.apply(Operator.ABS, sides.get(0))
                : GraphBuilder.balanced(
                        sides, (first, second) -> builder.node(new FormulaNode.Hypot(List.of(first, second))));
        return builder.power(
                length, (node.is(Operator.SQRT) ? HALF : node.exponent().constant()).times(2));
    }

    /** By f(x) = exp(g(log x)), where g(u) = log f(exp u) is one node. */
    private LinearForm logarithmicCall(LinearForm form, List<Integer> inLogarithms) {
        FormulaNode node = graph.soleNode(form)
                .filter(FormulaNode.Called.class::isInstance)
                .orElseThrow(RewriteRound::refusal);
        int count = node.arguments().size();
        require(inLogarithms.size() == count + 1);
        List<LinearForm> arguments = new ArrayList<>();
        for (int i = 0; i <= count; i++) {
            LinearForm part = i < count ? node.arguments().get(i) : form;
            require(inLogarithms.get(i) == 0
                    || (inLogarithms.get(i) == 1 && logarithms.ranges().sign(part) > 0));
            if (i < count) {
                arguments.add(inLogarithms.get(i) == 0 ? value(part) : builder.apply(Operator.LOG, value(part)));
            }
        }
        boolean givesLogarithm = inLogarithms.get(count) == 1;
        Program function = Program.recorded(node.program().inputs(), (steps, given) -> {
            int result = node.evaluate(
                    steps,
                    IntStream.range(0, count)
                            .mapToObj(i -> inLogarithms.get(i) == 0
                                    ? given.get(i)
                                    : steps.apply(Operator.EXP, given.get(i), given.get(i)))
                            .toList());
            return givesLogarithm ? steps.apply(Operator.LOG, result, result) : result;
        });
        LinearForm called = builder.node(new FormulaNode.Fused(function, arguments));
        return givesLogarithm ? builder.apply(Operator.EXP, called) : called;
    }

    static void require(boolean holds) {
        if (!holds) {
            throw refusal();
        }
    }

    private static UnprovedException refusal() {
        return new UnprovedException("it records a rewriting of its formula that is not shown to hold");
    }
}
