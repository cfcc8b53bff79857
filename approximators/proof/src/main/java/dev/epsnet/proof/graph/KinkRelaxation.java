package dev.epsnet.proof.graph;

import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Interval;
import java.util.List;

/**
 * Bounds a form from above by putting one of its branches in place of each kink that it subtracts: a maximum is at least
 * either argument, and an absolute value at least its argument with either sign. That shows {@code x1 - max(x1, ..., xn)}
 * to be at most 0 in n steps, where halving cells takes exponentially many.
 */
final class KinkRelaxation {
    /** Terms written, over all branches tried. */
    private static final int MOST_TERMS = 50_000;

    private KinkRelaxation() {}

    static double highest(GraphRanges ranges, LinearForm form) {
        int coordinates = ranges.graph().coordinates();
        LinearForm relaxed = form;
        double bound = ranges.over(form).high();
        int written = 0;
        // A branch reads only earlier atoms, so one pass from the last meets them all.
        for (int atom = form.terms().isEmpty() ? -1 : form.terms().lastKey();
                atom >= coordinates && written < MOST_TERMS;
                atom--) {
            if (!(relaxed.terms().getOrDefault(atom, Interval.ZERO).high() < 0)) {
                continue;
            }
            LinearForm before = relaxed;
            int kink = atom;
            for (LinearForm branch : branches(ranges.graph().nodes().get(atom - coordinates))) {
                LinearForm trial = before.substituted(other -> other == kink ? branch : LinearForm.of(other));
                written += trial.terms().size();
                double high = ranges.over(trial).high();
                if (high <= bound) {
                    bound = high;
                    relaxed = trial;
                }
            }
        }
        return bound;
    }

    /** Forms that the node is never below. */
    private static List<LinearForm> branches(FormulaNode node) {
        if (node.is(Operator.ABS)) {
            return List.of(node.arguments().get(0), node.arguments().get(0).negate());
        }
        return node.is(Operator.MAX) ? node.arguments() : List.of();
    }
}
