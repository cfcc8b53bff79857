package dev.epsnet.approximators.deeprelu;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import java.util.ArrayList;
import java.util.List;

/** The neurons that join patches by a {@link Gate.Nearest}. */
final class GateGadget {
    private final Graph graph;
    private final Gate.Nearest gate;
    private final List<Form> closings = new ArrayList<>();
    private double gapRounding;
    private double closingRounding;

    /** Adds, for each patch, a neuron that rises from 0 to half the margin as the patch closes. */
    GateGadget(Graph graph, Gate.Nearest gate, List<Form> arguments) {
        this.graph = graph;
        this.gate = gate;
        List<Rounded> scores = scores(graph, gate.scores(), arguments);
        Rounded highest = max(graph, scores);
        Form best = scores.size() > 2 ? graph.share(highest.form()) : highest.form();
        double bestRounding = highest.rounding() + graph.takeRounding();
        for (Rounded score : scores) {
            Form lead = graph.combine(-1, best, 1, score.form(), gate.margin());
            // No score beats the best, which intervals alone would not see.
            Interval possible = new Interval(Double.NEGATIVE_INFINITY, gate.margin());
            Form opening = graph.relu(
                    graph.within(lead, possible.widen(Rounding.inflate(bestRounding + score.rounding())), 1));
            gapRounding = Math.max(gapRounding, bestRounding + score.rounding() + graph.takeRounding());
            // A neuron of its own is exactly 0 near the best score, so rounding in the gap is never magnified.
            closings.add(graph.relu(graph.combine(-1, opening, gate.margin() / 2)));
            closingRounding = Math.max(closingRounding, graph.takeRounding());
        }
    }

    static List<Rounded> scores(Graph graph, List<Affine> maps, List<Form> arguments) {
        return maps.stream()
                .map(score -> new Rounded(graph.combine(score, arguments), graph.takeRounding()))
                .toList();
    }

    double gapRounding() {
        return Rounding.inflate(gapRounding);
    }

    /** Joins the patches' values for one output. */
    Rounded join(int output, List<Form> values) {
        Interval range = gate.ranges().get(output);
        double penalty = range.width() / (gate.margin() / 2);
        double penaltyRounding = penalty * closingRounding + Rounding.error(1, range.width());
        List<Rounded> bids = new ArrayList<>();
        for (int patch = 0; patch < values.size(); patch++) {
            Form bid = graph.relu(graph.combine(1, values.get(patch), -penalty, closings.get(patch), -range.low()));
            bids.add(new Rounded(bid, graph.takeRounding() + penaltyRounding));
        }
        Rounded highest = max(graph, bids);
        Form joined = graph.combine(1, highest.form(), range.low());
        return new Rounded(joined, Rounding.inflate(highest.rounding() + graph.takeRounding()));
    }

    /** By {@code max(a, b) = a + relu(b - a)} in a balanced tree. A maximum errs no more than its worse operand. */
    static Rounded max(Graph graph, List<Rounded> values) {
        if (values.size() == 1) {
            return values.get(0);
        }
        Rounded first = max(graph, values.subList(0, values.size() / 2));
        Rounded second = max(graph, values.subList(values.size() / 2, values.size()));
        Form excess = graph.relu(graph.combine(-1, first.form(), 1, second.form(), 0));
        Form larger = graph.within(
                graph.combine(1, first.form(), 1, excess, 0),
                first.form().range().max(second.form().range()),
                1);
        return new Rounded(larger, Math.max(first.rounding(), second.rounding()) + graph.takeRounding());
    }
}
