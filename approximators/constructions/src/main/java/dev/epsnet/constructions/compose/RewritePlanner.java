package dev.epsnet.constructions.compose;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.graph.CoordinateBounds;
import dev.epsnet.proof.graph.FormulaGraph;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.GraphRanges;
import dev.epsnet.proof.graph.LinearForm;
import dev.epsnet.proof.rewrite.FactorSigns;
import dev.epsnet.proof.rewrite.Fusion;
import dev.epsnet.proof.rewrite.PowerProduct;
import dev.epsnet.proof.rewrite.Rewrite;
import dev.epsnet.proof.rewrite.RewriteRound;
import dev.epsnet.proof.rewrite.RewriteRule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns choices of tactics into rounds of rewrites and cuts, and notes the places at which there was a choice. */
final class RewritePlanner {
    /** Sums within the terms of a sum are taken apart in further rounds, up to this many in all. */
    private static final int ROUNDS_OF_LOGARITHMS = 3;
    /** A fold pays once an argument spans more than this many half turns. */
    private static final double HALF_TURNS_WORTH_FOLDING = 1.2;
    /** Taking an argument's size pays once the shorter side of its range is this much of the longer. */
    private static final double SYMMETRY_WORTH_FOLDING = 0.25;

    /** Patches in several arguments do better in the logarithm of one whose ends are farther apart than this factor. */
    private static final double RATIO_WORTH_LOGARITHMS = 30;

    private static final int IN_LOGARITHMS = 0;
    private static final int UNGROUPED = 1;

    private final List<Tolerance> tolerances;
    private final FormulaGraph first;
    /** The graph after each list of rounds that has been tried, which keeps the signs that were proved in it. */
    private final Map<List<List<Rewrite>>, GraphRanges> stages = new HashMap<>();

    private final Set<Integer> kinks = new HashSet<>();

    /** Whether each form of the first graph that has been asked about is positive and spans decades. */
    private final Map<LinearForm, Boolean> wide = new HashMap<>();

    RewritePlanner(FormulaGraph first, CoordinateBounds coordinates, List<Tolerance> tolerances) {
        this.first = first;
        this.tolerances = tolerances;
        stages.put(List.of(), GraphRanges.plain(coordinates, first));
        IntStream.range(0, first.nodes().size())
                .filter(node -> first.nodes().get(node).isPiecewiseLinear())
                .mapToObj(first.origins()::get)
                .forEach(kinks::add);
    }

    /**
     * What a set of choices comes to.
     *
     * @param unfused the graph after the rounds
     * @param offered the places at which a tactic applied, whether or not it was used
     */
    record PlannedRewrites(
            List<List<Rewrite>> rounds, List<Integer> cuts, GraphRanges unfused, Set<TacticChoices.TacticAt> offered) {
        FormulaGraph graph() {
            return new Fusion(unfused, cuts).graph();
        }
    }

    PlannedRewrites plan(TacticChoices choices) {
        return new PlanningPass(choices).run();
    }

    private final class PlanningPass {
        private final TacticChoices choices;
        private final List<List<Rewrite>> rounds = new ArrayList<>();
        private final Set<TacticChoices.TacticAt> offered = new LinkedHashSet<>();
        private GraphRanges ranges = requireNonNull(stages.get(List.of()));
        private FormulaGraph graph = first;

        PlanningPass(TacticChoices choices) {
            this.choices = choices;
        }

        PlannedRewrites run() {
            round(node -> period(node).or(() -> norm(node)).or(() -> logarithmicCall(node)), List.of());
            Fusion fusion = new Fusion(ranges, nodes(node -> node(node).isPiecewiseLinear()));
            BitSet roots = productRoots();
            round(node -> roots.get(node) ? product(node, fusion) : Optional.empty(), outputsInLogarithms());
            for (int round = 0; round < ROUNDS_OF_LOGARITHMS; round++) {
                round(this::logarithm, List.of());
            }
            round(this::even, List.of());
            Collection<Integer> exponentials =
                    graph.relativeExponentials(tolerances).values();
            List<Integer> cuts = nodes(node -> isCut(node, exponentials));
            return new PlannedRewrites(List.copyOf(rounds), cuts, ranges, offered);
        }

        private void round(IntFunction<Optional<Rewrite>> ofNode, List<Rewrite> ofOutputs) {
            List<Rewrite> round = Stream.concat(
                            IntStream.range(0, graph.nodes().size())
                                    .mapToObj(ofNode)
                                    .flatMap(Optional::stream),
                            ofOutputs.stream())
                    .toList();
            if (!round.isEmpty()) {
                rounds.add(round);
                GraphRanges before = ranges;
                ranges = stages.computeIfAbsent(
                        List.copyOf(rounds),
                        key -> GraphRanges.plain(before.coordinateBounds(), RewriteRound.apply(before, round)));
                graph = ranges.graph();
            }
        }

        private List<Integer> nodes(IntPredicate wanted) {
            return IntStream.range(0, graph.nodes().size())
                    .filter(wanted)
                    .boxed()
                    .toList();
        }

        private FormulaNode node(int node) {
            return graph.nodes().get(node);
        }

        private boolean uses(Tactic tactic, int node) {
            TacticChoices.TacticAt place = new TacticChoices.TacticAt(
                    tactic,
                    node < graph.nodes().size()
                            ? graph.origins().get(node)
                            : graph.nodes().size() - 1 - node);
            offered.add(place);
            return choices.uses(place);
        }

        private Optional<Rewrite> period(int node) {
            if (!node(node).is(Operator.SIN) && !node(node).is(Operator.COS)) {
                return Optional.empty();
            }
            Interval angle = ranges.arguments(node).get(0);
            if (!angle.isBounded()) {
                angle = ranges.searched(node(node).arguments().get(0), GraphRanges.SearchEffort.QUICK, 2);
            }
            Interval halfTurns = angle.dividedBy(Math.PI).plus(node(node).is(Operator.SIN) ? -0.5 : 0);
            if (!(halfTurns.width() > HALF_TURNS_WORTH_FOLDING && halfTurns.magnitude() < Integer.MAX_VALUE)
                    || !uses(Tactic.FOLDED_PERIOD, node)) {
                return Optional.empty();
            }
            int centre = (int) Math.round(halfTurns.middle());
            int folds = 1 + Math.getExponent(Math.max(1, halfTurns.plus(-centre).magnitude() * (1 - 1e-9)));
            return Optional.of(new Rewrite(RewriteRule.PERIOD, node, List.of(centre, folds)));
        }

        private Optional<Rewrite> norm(int node) {
            boolean isRoot = node(node) instanceof FormulaNode.Operation operation
                    && (operation.is(Operator.SQRT)
                            || !operation.exponent().constant().isInteger());
            return isRoot && RewriteRound.isPowerOfSquares(graph, node(node)) && uses(Tactic.FOLDED_NORM, node)
                    ? plain(RewriteRule.NORM, node)
                    : Optional.empty();
        }

        /** This is no tactic, since the forecast of such a block is too rough to judge it. */
        private Optional<Rewrite> logarithmicCall(int node) {
            if (!node(node).needsJointPatches()) {
                return Optional.empty();
            }
            List<Integer> inLogarithms = new ArrayList<>();
            node(node).arguments().forEach(argument -> inLogarithms.add(isWide(argument) ? 1 : 0));
            boolean isRelative = tolerances.stream().anyMatch(Tolerance::relative);
            inLogarithms.add(isRelative && isWide(LinearForm.of(graph.atomOf(node))) ? 1 : 0);
            return inLogarithms.contains(1)
                    ? Optional.of(new Rewrite(RewriteRule.LOGARITHMIC_CALL, node, inLogarithms))
                    : Optional.empty();
        }

        private boolean isWide(LinearForm form) {
            return wide.computeIfAbsent(form, key -> {
                Interval range = ranges.searched(form, GraphRanges.SearchEffort.QUICK, 2);
                return range.high() > RATIO_WORTH_LOGARITHMS * range.low() && ranges.sign(form) > 0;
            });
        }

        private Optional<Rewrite> even(int node) {
            Interval range = ranges.arguments(node).get(0);
            boolean isSymmetric = Math.min(-range.low(), range.high()) > SYMMETRY_WORTH_FOLDING * range.magnitude();
            return RewriteRound.isEven(node(node)) && isSymmetric && uses(Tactic.FOLDED_EVEN, node)
                    ? plain(RewriteRule.EVEN, node)
                    : Optional.empty();
        }

        private static Optional<Rewrite> plain(RewriteRule rule, int node) {
            return Optional.of(new Rewrite(rule, node, List.of()));
        }

        private static boolean isProduct(FormulaNode node) {
            return node.is(Operator.MULTIPLY) || node.is(Operator.POWER) || node.is(Operator.SQRT);
        }

        /** The products and powers that are not just a part of a larger product. */
        private BitSet productRoots() {
            BitSet read = new BitSet();
            graph.outputs().forEach(output -> output.terms().keySet().forEach(read::set));
            for (FormulaNode node : graph.nodes()) {
                boolean absorbs = node.is(Operator.MULTIPLY)
                        || (node instanceof FormulaNode.Operation power
                                && power.is(Operator.POWER)
                                && power.exponent().constant().isInteger());
                node.arguments().stream()
                        .filter(form -> !(absorbs && form.isSingle()))
                        .forEach(form -> form.terms().keySet().forEach(read::set));
            }
            BitSet roots = new BitSet();
            nodes(node -> isProduct(node(node)) && read.get(graph.atomOf(node))).forEach(roots::set);
            return roots;
        }

        private Optional<Rewrite> product(int node, Fusion fusion) {
            LinearForm self = LinearForm.of(graph.atomOf(node));
            Map<LinearForm, Integer> powers = PowerProduct.of(graph, self).powers();
            List<LinearForm> factors = List.copyOf(powers.keySet());
            List<LinearForm> signed = factors.stream()
                    .filter(factor -> FactorSigns.ofFactor(ranges, factor) != 0)
                    .toList();
            boolean inLogarithms = gainsByLogarithms(node, signed, fusion) && uses(Tactic.LOGARITHMS, node);
            List<LinearForm> direct = factors.stream()
                    .filter(factor -> !(inLogarithms && signed.contains(factor)))
                    .toList();
            if (direct.contains(self) || (factors.contains(self) && !isPositivePower(node))) {
                return Optional.empty();
            }
            List<Optional<LinearForm>> sources = direct.stream()
                    .map(factor -> fusion.sourceOf(List.of(factor)))
                    .toList();
            long distinct = sources.stream().distinct().count();
            boolean isGrouped = distinct > 1 && distinct < direct.size() && uses(Tactic.GROUPED_FACTORS, node);
            boolean isSeparate = direct.stream()
                                    .filter(factor -> requireNonNull(powers.get(factor)) < 0)
                                    .count()
                            > 1
                    && uses(Tactic.SEPARATE_DIVISORS, node);
            List<Integer> groups = new ArrayList<>();
            for (LinearForm factor : factors) {
                int place = direct.indexOf(factor);
                if (place < 0) {
                    groups.add(IN_LOGARITHMS);
                } else if (isGrouped && Collections.frequency(sources, sources.get(place)) > 1) {
                    groups.add(UNGROUPED + 1 + sources.indexOf(sources.get(place)));
                } else {
                    groups.add(
                            isSeparate && requireNonNull(powers.get(factor)) < 0 ? UNGROUPED + 1 + place : UNGROUPED);
                }
            }
            return groups.stream().allMatch(group -> group == UNGROUPED)
                    ? Optional.empty()
                    : Optional.of(new Rewrite(RewriteRule.PRODUCT, node, groups));
        }

        private boolean isPositivePower(int node) {
            return !node(node).is(Operator.MULTIPLY)
                    && FactorSigns.of(
                                    ranges,
                                    PowerProduct.of(
                                            graph, node(node).arguments().get(0)))
                            > 0;
        }

        /** Logarithms of a function of one coordinate would only fuse again, unless an output's exponential is wanted. */
        private boolean gainsByLogarithms(int node, List<LinearForm> signed, Fusion fusion) {
            boolean isRelativeOutput = IntStream.range(0, tolerances.size())
                    .anyMatch(output -> tolerances.get(output).relative()
                            && graph.outputs().get(output).terms().containsKey(graph.atomOf(node)));
            return !signed.isEmpty()
                    && (isRelativeOutput
                            || fusion.sourceOf(signed)
                                    .filter(source -> source.terms().size() == 1
                                            && source.terms().firstKey() < graph.coordinates())
                                    .isEmpty());
        }

        /** An output with a relative tolerance may be the exponential of its own logarithm, whatever it is. */
        private List<Rewrite> outputsInLogarithms() {
            List<Rewrite> rewrites = new ArrayList<>();
            for (int output = 0; output < tolerances.size(); output++) {
                LinearForm form = graph.outputs().get(output);
                int site = graph.nodes().size() + output;
                if (tolerances.get(output).relative()
                        && !form.terms().tailMap(graph.coordinates()).isEmpty()
                        && graph.soleNode(form)
                                .filter(node -> isProduct(node) || node.is(Operator.EXP))
                                .isEmpty()
                        && FactorSigns.of(ranges, PowerProduct.of(graph, form)) != 0
                        && uses(Tactic.LOGARITHMS, site)) {
                    rewrites.add(new Rewrite(RewriteRule.PRODUCT, site, List.of(IN_LOGARITHMS)));
                }
            }
            return rewrites;
        }

        private Optional<Rewrite> logarithm(int node) {
            if (!node(node).is(Operator.LOG) && !node(node).is(Operator.LOG10)) {
                return Optional.empty();
            }
            LinearForm argument = node(node).arguments().get(0);
            List<LinearForm> terms = argument.summands();
            boolean comesApart = argument.terms().size() > 1
                    || graph.soleNode(terms.get(0))
                            .filter(this::hasSimplerLogarithm)
                            .isPresent();
            List<Integer> signs = comesApart
                    ? terms.stream()
                            .map(term -> FactorSigns.of(ranges, PowerProduct.of(graph, term)))
                            .toList()
                    : List.of();
            // A constant less other terms is what the rule itself leaves.
            return !signs.contains(0)
                            && signs.subList(
                                            0,
                                            Math.min(
                                                    signs.size(),
                                                    argument.terms().size()))
                                    .contains(1)
                            && uses(Tactic.LOGARITHMS_OF_SUMS, node)
                    ? plain(RewriteRule.LOGARITHM, node)
                    : Optional.empty();
        }

        /** The exponential of an absolute value is what log-sum-exp itself leaves. */
        private boolean hasSimplerLogarithm(FormulaNode node) {
            return isProduct(node)
                    || (node.is(Operator.EXP)
                            && graph.soleNode(node.arguments().get(0))
                                    .filter(inner -> inner.is(Operator.ABS))
                                    .isEmpty());
        }

        private boolean isCut(int node, Collection<Integer> exponentials) {
            if (node(node).isPiecewiseLinear()) {
                return !(kinks.contains(graph.origins().get(node)) && uses(Tactic.FUSED_KINK, node));
            }
            return (exponentials.contains(node) && uses(Tactic.RELATIVE_EXPONENTIAL, node))
                    || uses(Tactic.UNFUSED, node);
        }
    }
}
