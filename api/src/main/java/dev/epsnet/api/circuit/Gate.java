package dev.epsnet.api.circuit;

import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.stream.IntStream;

/** A claim about where each patch matters, and the rule that joins them. The evaluator relies on it; the proof checks it. */
public sealed interface Gate {
    int patches();

    /** How many of the arguments it reads. */
    int inputs();

    int outputs();

    /** How many values of its own it hands each patch, after the arguments. */
    default int extras() {
        return 0;
    }

    <R> R accept(Visitor<R> visitor);

    /**
     * One method for each kind of gate, so that the compiler finds a stage that forgets one.
     *
     * @param <R> what a visit gives
     */
    interface Visitor<R> {
        R nearest(Nearest gate);

        R support(Support gate);

        R blend(Blend gate);
    }

    /**
     * Adds up the patches, handing each the highest score after its arguments. With gap that score less a patch's own, it
     * claims that a patch is zero wherever its gap is at least its reach. A partition of unity is a patch with two
     * outputs, a weight that falls with the gap and a weighted value, and then a {@link Division} of their sums.
     *
     * @param scores one for each patch, whose wires number the arguments
     * @param ranges for each output, an interval that holds the sum of any of the patches, at every input
     */
    record Blend(List<Affine> scores, List<Double> reaches, List<Interval> ranges) implements Gate {
        public Blend {
            scores = List.copyOf(scores);
            reaches = List.copyOf(reaches);
            ranges = List.copyOf(ranges);
            CircuitGuards.require(
                    !scores.isEmpty()
                            && reaches.size() == scores.size()
                            && reaches.stream().allMatch(reach -> reach > 0)
                            && readArguments(scores),
                    "a blend needs a score and a positive reach for each patch");
            requireSummable(ranges);
        }

        @Override
        public int patches() {
            return scores.size();
        }

        @Override
        public int inputs() {
            return wiresRead(scores).max().orElse(-1) + 1;
        }

        @Override
        public int outputs() {
            return ranges.size();
        }

        @Override
        public int extras() {
            return 1;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.blend(this);
        }
    }

    /**
     * Adds up the patches. It claims that each is zero outside its region, in exact arithmetic.
     *
     * @param ranges for each output, an interval that holds the sum of any of the patches, at every input
     */
    record Support(Regions regions, List<Interval> ranges) implements Gate {
        public Support {
            ranges = List.copyOf(ranges);
            requireSummable(ranges);
        }

        @Override
        public int patches() {
            return regions.size();
        }

        @Override
        public int inputs() {
            return regions.dimension();
        }

        @Override
        public int outputs() {
            return ranges.size();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.support(this);
        }
    }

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
     * @param colours a number from 0 for each patch. It claims that no two of one colour are open at once on the domain
     */
    record Nearest(List<Affine> scores, double margin, List<Interval> ranges, List<Integer> colours) implements Gate {
        /** The gate in which each patch has a colour of its own. */
        public Nearest(List<Affine> scores, double margin, List<Interval> ranges) {
            this(
                    scores,
                    margin,
                    ranges,
                    IntStream.range(0, scores.size()).boxed().toList());
        }

        public Nearest {
            colours = List.copyOf(colours);
            int patches = scores.size();
            CircuitGuards.require(
                    colours.size() == patches && colours.stream().allMatch(colour -> colour >= 0 && colour < patches),
                    "a gate needs a colour for each patch");
            scores = List.copyOf(scores);
            ranges = List.copyOf(ranges);
            CircuitGuards.require(
                    !scores.isEmpty() && !ranges.isEmpty() && readArguments(scores), "a gate needs scores and ranges");
            CircuitGuards.requireInRange(
                    margin >= Double.MIN_NORMAL
                            && Double.isFinite(margin)
                            && ranges.stream().allMatch(Interval::isBounded),
                    "a gate needs a positive margin and finite ranges");
        }

        @Override
        public int patches() {
            return scores.size();
        }

        @Override
        public int inputs() {
            return wiresRead(scores).max().orElse(-1) + 1;
        }

        @Override
        public int outputs() {
            return ranges.size();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.nearest(this);
        }
    }

    /** The number of inputs is one more than the last wire, and must not overflow. */
    private static boolean readArguments(List<Affine> scores) {
        return wiresRead(scores).allMatch(wire -> wire >= 0 && wire < Integer.MAX_VALUE);
    }

    private static IntStream wiresRead(List<Affine> scores) {
        return scores.stream()
                .flatMapToInt(score -> IntStream.range(0, score.size()).map(score::wire));
    }

    private static void requireSummable(List<Interval> ranges) {
        CircuitGuards.requireInRange(
                ranges.stream().allMatch(Interval::isBounded), "a sum of patches needs finite ranges");
        CircuitGuards.require(
                !ranges.isEmpty() && ranges.stream().allMatch(range -> range.contains(0)),
                "a sum of patches needs ranges that hold zero");
    }
}
