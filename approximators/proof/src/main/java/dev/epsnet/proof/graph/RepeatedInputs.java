package dev.epsnet.proof.graph;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Tells which forms plain intervals may enclose too widely, if those of each node's arguments are tight. */
final class RepeatedInputs {
    private final boolean isFlat;
    private final int coordinates;
    /** The coordinates on which each node depends. */
    private final List<BitSet> supports = new ArrayList<>();
    /** The nodes whose two arguments depend on one coordinate, and those that intervals enclose loosely in any case. */
    private final BitSet loose = new BitSet();

    /** On a manifold that is not flat, all coordinates depend on each other. */
    RepeatedInputs(FormulaGraph graph, boolean isFlat) {
        this.isFlat = isFlat;
        this.coordinates = graph.coordinates();
        for (FormulaNode node : graph.nodes()) {
            BitSet support = new BitSet();
            for (LinearForm argument : node.arguments()) {
                BitSet own = new BitSet();
                addAll(argument, own);
                loose.set(supports.size(), own.intersects(support) || node.needsJointPatches());
                support.or(own);
            }
            supports.add(support);
        }
    }

    boolean occurIn(LinearForm form) {
        if (!isFlat) {
            return !form.terms().isEmpty();
        }
        return addAll(form, new BitSet())
                || form.terms().tailMap(coordinates).keySet().stream().anyMatch(atom -> loose.get(atom - coordinates));
    }

    /** Adds the coordinates on which the form depends, and says whether any was met twice. */
    private boolean addAll(LinearForm form, BitSet seen) {
        boolean repeats = false;
        for (int atom : form.terms().keySet()) {
            if (atom < coordinates) {
                seen.set(atom);
            } else {
                repeats |= supports.get(atom - coordinates).intersects(seen);
                seen.or(supports.get(atom - coordinates));
            }
        }
        return repeats;
    }
}
