package dev.epsnet.proof.rewrite;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.proof.bounds.UnprovedException;
import dev.epsnet.proof.graph.CoordinateBounds;
import dev.epsnet.proof.graph.FormulaGraph;
import dev.epsnet.proof.graph.GraphRanges;
import java.util.List;

/**
 * The choices that lead from a target's formula to the graph that a circuit follows, as a model records them. The proof
 * repeats them and checks each, so it does not depend on the search that made them.
 *
 * @param rounds rewrites; each round refers to the graph that the one before left
 * @param cuts the nodes of the last of those graphs that are kept out of {@link Fusion}
 * @param ranges one for each argument of each node of the fused graph
 */
public record Derivation(List<List<Rewrite>> rounds, List<Integer> cuts, List<Interval> ranges) {
    /** No search uses more. Each round may multiply the nodes, so a file must not ask for many. */
    private static final int MAX_ROUNDS = 8;

    private static final int MAX_NODES = 50 * FormulaSimplifier.MAX_OPERATIONS;

    public Derivation {
        rounds = rounds.stream().<List<Rewrite>>map(List::copyOf).toList();
        cuts = List.copyOf(cuts);
        ranges = List.copyOf(ranges);
    }

    /**
     * The final graph, with its ranges proved.
     *
     * @throws UnprovedException if a choice is not shown to hold
     */
    public GraphRanges follow(FormulaGraph first, CoordinateBounds coordinates) {
        RewriteRound.require(rounds.size() <= MAX_ROUNDS);
        GraphRanges plain = GraphRanges.plain(coordinates, first);
        for (List<Rewrite> round : rounds) {
            plain = GraphRanges.plain(coordinates, RewriteRound.apply(plain, round));
            RewriteRound.require(plain.graph().nodes().size() <= MAX_NODES);
        }
        return GraphRanges.claimed(coordinates, new Fusion(plain, cuts).graph(), ranges);
    }

    public Spec spec() {
        return Spec.EMPTY
                .with(
                        "rounds",
                        rounds.stream()
                                .map(round -> round.stream().map(Rewrite::tree).toList())
                                .toList())
                .with("cuts", cuts)
                .with(
                        "ranges",
                        ranges.stream()
                                .map(range -> List.of(range.low(), range.high()))
                                .toList());
    }

    /**
     * The derivation that {@link #spec()} wrote.
     *
     * @throws UnprovedException if it has another form
     */
    public static Derivation from(Spec spec) {
        try {
            return new Derivation(
                    spec.get("rounds").items().stream()
                            .map(round ->
                                    round.items().stream().map(Rewrite::from).toList())
                            .toList(),
                    spec.get("cuts").items().stream()
                            .map(cut -> cut.integer(0, MAX_NODES))
                            .toList(),
                    spec.get("ranges").items().stream().map(Derivation::range).toList());
        } catch (BadInputException malformed) {
            throw new UnprovedException("its record of the formula's rewriting cannot be read");
        }
    }

    private static Interval range(Spec ends) {
        RewriteRound.require(ends.items().size() == 2);
        return new Interval(ends.items().get(0).number(), ends.items().get(1).number());
    }
}
