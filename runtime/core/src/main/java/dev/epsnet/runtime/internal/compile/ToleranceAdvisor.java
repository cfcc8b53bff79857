package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Task;
import java.util.OptionalLong;

/** Finds, after a refusal, a tolerance that can be met: by drafting at powers of ten of the one asked for. */
final class ToleranceAdvisor {
    /** Trial networks are kept this small, so that a refusal is quick. */
    private static final long MAX_TRIAL_WEIGHTS = 300_000;

    private ToleranceAdvisor() {}

    /** A sentence that says what can be reached. */
    static String describe(Task task, OutputScale scale, ConstructionSelector selector) {
        Task trial = task.withMaxWeights(Math.min(task.maxWeights(), MAX_TRIAL_WEIGHTS));
        int failing = Math.max(0, scale.decadesBelowResolution(task) - 1);
        // One decade past the target's own size, where a constant would do.
        int beyond = (int) Math.min(300, Math.ceil(-Math.log10(scale.accuracy(task))) + 2);
        for (Tolerance tolerance : task.tolerances()) {
            // A relative tolerance of 1 says nothing.
            beyond =
                    tolerance.relative() ? Math.min(beyond, (int) Math.round(-Math.log10(tolerance.amount()))) : beyond;
        }
        String reached = "No larger epsilon was found to work either.";
        while (beyond - failing > 1) {
            int decades = (failing + beyond) / 2;
            Task loosened = trial.tightened(Math.pow(10, decades));
            OptionalLong weights = selector.probe(loosened);
            if (weights.isPresent()) {
                beyond = decades;
                reached = "An epsilon of about " + tolerances(loosened) + " can be reached, with "
                        + Wording.count(weights.getAsLong(), "weight.", "weights.");
            } else {
                failing = decades;
            }
        }
        return reached;
    }

    private static String tolerances(Task task) {
        return Wording.list(task.tolerances().stream()
                .map(tolerance -> Wording.number(tolerance.amount(), 2) + (tolerance.relative() ? " (relative)" : ""))
                .distinct()
                .toList());
    }
}
