package dev.epsnet.runtime.internal.eval;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.epsnet.api.circuit.Affine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * An affine map to be computed in a register, which must not be among those that it reads.
 *
 * @param places as {@link dev.epsnet.api.circuit.Family#places} gives them
 */
record AffineSummation(Affine map, int[] places, int target) {
    List<RegisterStep> steps(IntUnaryOperator registerOf) {
        return interleaved(List.of(this), registerOf);
    }

    /**
     * The steps of sums that read none of each other. They take turns, starting from the wires that most of them share,
     * so that all use a register while it is in the fastest cache.
     */
    static List<RegisterStep> interleaved(List<AffineSummation> sums, IntUnaryOperator registerOf) {
        Multiset<Integer> readings = HashMultiset.create();
        sums.forEach(sum -> readings.addAll(sum.map.arguments()));
        Comparator<Integer> wireOrder =
                Comparator.<Integer>comparingInt(wire -> -readings.count(wire)).thenComparingInt(wire -> wire);
        List<List<RegisterStep>> rounds = new ArrayList<>();
        for (AffineSummation sum : sums) {
            List<RegisterStep> steps = sum.steps(wireOrder, registerOf);
            for (int round = 0; round < steps.size(); round++) {
                if (round == rounds.size()) {
                    rounds.add(new ArrayList<>());
                }
                rounds.get(round).add(steps.get(round));
            }
        }
        return rounds.stream().flatMap(List::stream).toList();
    }

    /** The sum starts with its last few terms, which leaves the first ones in full steps. */
    private List<RegisterStep> steps(Comparator<Integer> wireOrder, IntUnaryOperator registerOf) {
        List<Integer> terms = IntStream.range(0, map.size())
                .boxed()
                .sorted(Comparator.comparing(map::wire, wireOrder))
                .toList();
        int added = Math.max(0, terms.size() - 1)
                / RegisterStep.WeightedRegisters.MOST
                * RegisterStep.WeightedRegisters.MOST;
        List<RegisterStep> steps = new ArrayList<>();
        steps.add(new RegisterStep.SumStep(
                target, map.bias(), place(map.size()), chosen(terms.subList(added, terms.size()), registerOf)));
        for (int first = 0; first < added; first += RegisterStep.WeightedRegisters.MOST) {
            steps.add(new RegisterStep.AdditionStep(
                    target, chosen(terms.subList(first, first + RegisterStep.WeightedRegisters.MOST), registerOf)));
        }
        return steps;
    }

    private RegisterStep.WeightedRegisters chosen(List<Integer> terms, IntUnaryOperator registerOf) {
        return new RegisterStep.WeightedRegisters(
                terms.stream().mapToInt(map::wire).map(registerOf).toArray(),
                terms.stream().mapToDouble(map::weight).toArray(),
                terms.stream().mapToInt(this::place).toArray());
    }

    private int place(int coefficient) {
        return places.length == 0 ? -1 : places[coefficient];
    }
}
