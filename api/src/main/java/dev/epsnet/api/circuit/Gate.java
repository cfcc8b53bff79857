package dev.epsnet.api.circuit;

import dev.epsnet.api.number.Interval;
import java.util.List;

/** A claim about where each patch matters, and the rule that joins them. The evaluator relies on it; the proof checks it. */
public sealed interface Gate {
    int patches();

    /** How many of the arguments it reads. */
    int inputs();

    int outputs();

    /**
     * Opens the patches whose score is nearly the highest, and joins them by a maximum. With gap the highest
     * score less a patch's own, and range that of an output:
     *
     * <pre>
     * closed = clamp(2 * gap / margin - 1, 0, 1)
     * output = range.low + max over patches of relu(value - range.low - closed * range.width)
     * </pre>
     *
     * So the output lies between the value of the best-scoring patch and the largest value of a patch whose gap is
     * under the margin, and patches need no partition of unity.
     *
     * @param scores one for each patch, whose wires number the arguments
     * @param ranges for each output, an interval that holds every patch's value at every input
     */
    record Nearest(List<Affine> scores, double margin, List<Interval> ranges) implements Gate {
        public Nearest {
            scores = List.copyOf(scores);
            ranges = List.copyOf(ranges);
            Rules.require(
                    !scores.isEmpty()
                            && !ranges.isEmpty()
                            && margin >= Double.MIN_NORMAL
                            && Double.isFinite(margin)
                            && ranges.stream().allMatch(Interval::isBounded)
                            && scores.stream()
                                    .flatMap(score -> score.arguments().stream())
                                    .allMatch(wire -> wire >= 0),
                    "a gate needs scores, a positive margin and finite ranges");
        }

        @Override
        public int patches() {
            return scores.size();
        }

        @Override
        public int inputs() {
            return scores.stream()
                    .flatMap(score -> score.arguments().stream())
                    .mapToInt(wire -> wire + 1)
                    .max()
                    .orElse(0);
        }

        @Override
        public int outputs() {
            return ranges.size();
        }
    }
}
