package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import java.util.ArrayList;
import java.util.List;

/** The neurons that join patches by a {@link Gate.Nearest}. */
final class NearestGateGadget {
    private final NeuronGraph graph;
    private final Gate.Nearest gate;
    private final List<NeuronSum> closings = new ArrayList<>();
    private double gapRounding;
    private double closingRounding;

    /** Adds, for each patch, a neuron that rises from 0 to half the margin as the patch closes. */
    NearestGateGadget(NeuronGraph graph, Gate.Nearest gate, List<NeuronSum> arguments) {
        this.graph = graph;
        this.gate = gate;
        List<RoundedSum> scores = scores(graph, gate.scores(), arguments);
        RoundedSum highest = max(graph, scores);
        NeuronSum best = scores.size() > 2 ? graph.share(highest.value()) : highest.value();
        double bestRounding = highest.rounding() + graph.takeRounding();
        for (RoundedSum score : scores) {
            NeuronSum lead = graph.combine(-1, best, 1, score.value(), gate.margin());
            // No score beats the best, which intervals alone would not see.
            Interval possible = new Interval(Double.NEGATIVE_INFINITY, gate.margin());
            NeuronSum opening = graph.relu(
                    graph.within(lead, possible.widen(Rounding.inflate(bestRounding + score.rounding())), 1));
            gapRounding = Math.max(gapRounding, bestRounding + score.rounding() + graph.takeRounding());
            // A neuron of its own is exactly 0 near the best score, so rounding in the gap is never magnified.
            closings.add(graph.relu(graph.combine(-1, opening, gate.margin() / 2)));
            closingRounding = Math.max(closingRounding, graph.takeRounding());
        }
    }

    static List<RoundedSum> scores(NeuronGraph graph, List<Affine> maps, List<NeuronSum> arguments) {
        return maps.stream()
                .map(score -> new RoundedSum(graph.combine(score, arguments), graph.takeRounding()))
                .toList();
    }

    double gapRounding() {
        return Rounding.inflate(gapRounding);
    }

    /** Joins the patches' values for one output. */
    RoundedSum join(int output, List<NeuronSum> values) {
        Interval range = gate.ranges().get(output);
        double penalty = range.width() / (gate.margin() / 2);
        double penaltyRounding = penalty * closingRounding + Rounding.error(1, range.width());
        List<RoundedSum> penalised = new ArrayList<>();
        for (int patch = 0; patch < values.size(); patch++) {
            NeuronSum excess =
                    graph.relu(graph.combine(1, values.get(patch), -penalty, closings.get(patch), -range.low()));
            penalised.add(new RoundedSum(excess, graph.takeRounding() + penaltyRounding));
        }
        RoundedSum highest = max(graph, penalised);
        NeuronSum joined = graph.combine(1, highest.value(), range.low());
        return new RoundedSum(joined, Rounding.inflate(highest.rounding() + graph.takeRounding()));
    }

    /** By {@code max(a, b) = a + relu(b - a)} in a balanced tree. A maximum errs no more than its worse operand. */
    static RoundedSum max(NeuronGraph graph, List<RoundedSum> values) {
        if (values.size() == 1) {
            return values.get(0);
        }
        RoundedSum first = max(graph, values.subList(0, values.size() / 2));
        RoundedSum second = max(graph, values.subList(values.size() / 2, values.size()));
        NeuronSum excess = graph.relu(graph.combine(-1, first.value(), 1, second.value(), 0));
        NeuronSum larger = graph.within(
                graph.combine(1, first.value(), 1, excess, 0),
                first.value().range().max(second.value().range()),
                1);
        return new RoundedSum(larger, Math.max(first.rounding(), second.rounding()) + graph.takeRounding());
    }
}
