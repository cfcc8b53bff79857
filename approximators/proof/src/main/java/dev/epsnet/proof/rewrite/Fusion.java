package dev.epsnet.proof.rewrite;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.graph.FormulaGraph;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.GraphRanges;
import dev.epsnet.proof.graph.LinearForm;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Joins the nodes that depend on one linear form, their <em>source</em>, into single functions of it. A node that is
 * <em>cut</em> reads its arguments as they are and is added to no other; if it is not a smooth function of one argument,
 * nothing after it joins it either. Saved models record their cuts, so what follows from them must never change.
 */
public final class Fusion {
    /** Weights whose ratios agree this closely make one source. What is left over goes into the function's constants. */
    private static final double PROPORTIONAL = 1e-13;

    private final GraphRanges ranges;
    private final FormulaGraph graph;
    private final BitSet cuts;
    private final Map<Set<Integer>, List<LinearForm>> sourcesByAtoms = new HashMap<>();
    private final Map<Integer, LinearForm> sourceOfAtom = new HashMap<>();

    private final GraphBuilder builder;
    private final Map<Integer, LinearForm> atoms = new HashMap<>();
    private final Map<LinearForm, LinearForm> values = new HashMap<>();

    /** Finds the source of each node of a graph that has not been fused. */
    public Fusion(GraphRanges ranges, Collection<Integer> cutNodes) {
        this.ranges = ranges;
        this.graph = ranges.graph();
        this.builder = new GraphBuilder(graph.coordinates());
        this.cuts = new BitSet();
        for (int node : cutNodes) {
            RewriteRound.require(node < graph.nodes().size());
            cuts.set(graph.atomOf(node));
        }
        for (int atom = graph.coordinates(); atom < graph.atomOf(graph.nodes().size()); atom++) {
            FormulaNode node = node(atom);
            boolean isSmooth = node.arguments().size() == 1 && !node.isPiecewiseLinear();
            Optional<LinearForm> source =
                    cuts.get(atom) || node instanceof FormulaNode.Hypot ? Optional.empty() : sourceOf(node.arguments());
            if (source.isPresent() || isSmooth) {
                sourceOfAtom.put(
                        atom, source.orElseGet(() -> canonical(node.arguments().get(0))));
            }
        }
    }

    /** The source of which all the forms are functions, if there is one. Equal sources are the same object. */
    public Optional<LinearForm> sourceOf(List<LinearForm> forms) {
        Stream<LinearForm> ofLatestNode = forms.stream()
                .flatMap(form -> form.terms().keySet().stream())
                .filter(sourceOfAtom::containsKey)
                .max(Comparator.naturalOrder())
                .map(sourceOfAtom::get)
                .stream();
        Stream<LinearForm> ofFirstForm =
                forms.stream().filter(form -> !form.terms().isEmpty()).limit(1).map(this::canonical);
        return Stream.concat(ofLatestNode, ofFirstForm)
                .filter(source -> forms.stream()
                        .map(form -> outside(form, source))
                        .allMatch(rest -> rest.terms().isEmpty() || areProportional(rest, source)))
                .findFirst();
    }

    private LinearForm canonical(LinearForm form) {
        List<LinearForm> known = sourcesByAtoms.computeIfAbsent(form.terms().keySet(), key -> new ArrayList<>());
        return known.stream()
                .filter(source -> areProportional(form, source))
                .findFirst()
                .orElseGet(() -> {
                    known.add(
                            form.terms().size() == 1
                                    ? LinearForm.of(form.terms().firstKey())
                                    : form);
                    return known.get(known.size() - 1);
                });
    }

    private static boolean areProportional(LinearForm form, LinearForm source) {
        if (!form.terms().keySet().equals(source.terms().keySet())) {
            return false;
        }
        double ratio = ratio(form, source, form.terms().firstKey());
        return form.terms().size() == 1
                || form.terms().keySet().stream()
                        .allMatch(atom -> Math.abs(ratio(form, source, atom) / ratio - 1) <= PROPORTIONAL);
    }

    private static double ratio(LinearForm form, LinearForm source, int atom) {
        return requireNonNull(form.terms().get(atom)).middle()
                / requireNonNull(source.terms().get(atom)).middle();
    }

    private boolean isWithin(int atom, LinearForm source) {
        return source.equals(sourceOfAtom.get(atom));
    }

    private LinearForm outside(LinearForm form, LinearForm source) {
        return form.part(atom -> !isWithin(atom, source));
    }

    private FormulaNode node(int atom) {
        return graph.nodes().get(atom - graph.coordinates());
    }

    /** The graph with its nodes joined. */
    public FormulaGraph graph() {
        BitSet needed = new BitSet();
        Deque<LinearForm> read = new ArrayDeque<>(graph.outputs());
        Set<LinearForm> seen = new HashSet<>();
        while (!read.isEmpty()) {
            for (LinearForm part : seen.add(read.element()) ? parts(read.element()) : List.<LinearForm>of()) {
                int atom = part.terms().firstKey();
                if (part.terms().size() == 1) {
                    needed.set(atom);
                }
                if (atom >= graph.coordinates()) {
                    read.addAll(
                            staysAlone(part)
                                    ? node(atom).arguments()
                                    : List.of(requireNonNull(sourceOfAtom.get(atom))));
                }
            }
            read.remove();
        }
        needed.stream()
                .forEach(atom -> atoms.put(
                        atom, atom < graph.coordinates() ? LinearForm.of(atom) : written(LinearForm.of(atom))));
        return builder.build(graph.outputs().stream().map(this::value).toList());
    }

    /** The form's terms, with those of one source together. */
    private List<LinearForm> parts(LinearForm form) {
        Map<Object, LinearForm.FormSum> groups = new LinkedHashMap<>();
        form.terms()
                .forEach((atom, weight) -> groups.computeIfAbsent(
                                cuts.get(atom) || !sourceOfAtom.containsKey(atom) ? atom : sourceOfAtom.get(atom),
                                key -> new LinearForm.FormSum())
                        .add(weight, LinearForm.of(atom)));
        return groups.values().stream().map(LinearForm.FormSum::toLinear).toList();
    }

    /** Whether the part is one node with nothing to join. */
    private boolean staysAlone(LinearForm part) {
        int atom = part.terms().firstKey();
        LinearForm source = sourceOfAtom.get(atom);
        List<LinearForm> arguments = node(atom).arguments();
        return part.terms().size() == 1
                && (source == null
                        || (arguments.size() == 1
                                && arguments.get(0).terms().keySet().stream()
                                        .noneMatch(inner -> isWithin(inner, source))));
    }

    private LinearForm value(LinearForm form) {
        LinearForm known = values.get(form);
        if (known == null) {
            LinearForm.FormSum sum = new LinearForm.FormSum().add(form.constant());
            for (LinearForm part : parts(form)) {
                sum.add(
                        Interval.ONE,
                        part.terms().size() == 1
                                ? part.substituted(atom -> requireNonNull(atoms.get(atom)))
                                : written(part));
            }
            known = sum.toLinear();
            values.put(form, known);
        }
        return known;
    }

    private LinearForm written(LinearForm part) {
        int last = part.terms().lastKey();
        FormulaNode node;
        if (staysAlone(part)) {
            node = node(last)
                    .on(node(last).arguments().stream().map(this::value).toList());
        } else {
            LinearForm source = requireNonNull(sourceOfAtom.get(last));
            Program function = Program.recorded(
                    List.of("argument"),
                    (steps, argument) -> new SourceFunction(source, steps, argument.get(0)).of(part));
            node = new FormulaNode.Fused(function, List.of(value(source)));
        }
        builder.origin(graph.origins().get(last - graph.coordinates()));
        return builder.node(node);
    }

    /** Writes the nodes of one source as steps of a program in it. */
    private final class SourceFunction {
        private final LinearForm source;
        private final Arithmetic<Integer> steps;
        private final int argument;
        private final Map<Integer, Integer> stepOfAtom = new HashMap<>();

        SourceFunction(LinearForm source, Arithmetic<Integer> steps, int argument) {
            this.source = source;
            this.steps = steps;
            this.argument = argument;
        }

        int of(LinearForm result) {
            BitSet inner = new BitSet();
            result.terms().keySet().forEach(inner::set);
            for (int atom = inner.length() - 1; atom >= 0; atom = inner.previousSetBit(atom - 1)) {
                node(atom).arguments().stream()
                        .flatMap(form -> form.terms().keySet().stream())
                        .filter(read -> isWithin(read, source))
                        .forEach(inner::set);
            }
            inner.stream()
                    .forEach(atom -> stepOfAtom.put(
                            atom,
                            node(atom)
                                    .evaluate(
                                            steps,
                                            node(atom).arguments().stream()
                                                    .map(form -> inDomain(
                                                            step(form),
                                                            node(atom).domain()))
                                                    .toList())));
            return step(result);
        }

        /** The source's range may be a little too wide, and the function must have values there too. */
        private int inDomain(int value, Interval domain) {
            int above = Double.isFinite(domain.low())
                    ? steps.apply(Operator.MAX, value, steps.constant(Interval.of(domain.low())))
                    : value;
            return Double.isFinite(domain.high())
                    ? steps.apply(Operator.MIN, above, steps.constant(Interval.of(domain.high())))
                    : above;
        }

        private int step(LinearForm form) {
            if (form.equals(source)) {
                return argument;
            }
            List<Integer> terms = new ArrayList<>();
            LinearForm rest = outside(form, source);
            Interval constant = form.constant();
            if (rest.terms().size() == 1) {
                terms.add(multiple(requireNonNull(rest.terms().get(rest.terms().firstKey())), argument));
            } else if (!rest.terms().isEmpty()) {
                double ratio = ratio(rest, source, rest.terms().firstKey());
                terms.add(multiple(Interval.of(ratio), argument));
                constant = constant.plus(ranges.over(rest.plus(Interval.of(-ratio), source)));
            }
            form.part(atom -> isWithin(atom, source))
                    .terms()
                    .forEach((atom, weight) -> terms.add(multiple(weight, requireNonNull(stepOfAtom.get(atom)))));
            if (terms.isEmpty() || !constant.equals(Interval.ZERO)) {
                terms.add(steps.constant(constant));
            }
            return terms.stream()
                    .reduce((sum, term) -> steps.apply(Operator.ADD, sum, term))
                    .orElseThrow();
        }

        private int multiple(Interval weight, int value) {
            return weight.equals(Interval.ONE) ? value : steps.apply(Operator.MULTIPLY, steps.constant(weight), value);
        }
    }
}
