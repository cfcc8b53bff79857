package dev.epsnet.constructions.compose;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.CompactConstruction;
import dev.epsnet.proof.bounds.CircuitBounds;
import dev.epsnet.proof.bounds.UnprovedException;
import dev.epsnet.proof.rewrite.FormulaGraph;
import dev.epsnet.proof.rewrite.FormulaNode;
import java.util.List;
import java.util.Optional;

/**
 * The circuit for one node of a formula.
 *
 * @param slopes how much it moves with each argument, at most
 * @param driftLimit how far its arguments may be off
 * @param weights about its size
 */
record NodeCircuit(Circuit body, double tolerance, double[] slopes, double driftLimit, long weights) {
    /** No block can be more accurate than this fraction of its largest value. */
    private static final double FLOOR = 1e-14;

    /** A tail is cut off where the function varies by less than this part of the tolerance. */
    private static final double TAIL_SHARE = 0.05;

    /** What is left of a range is clamped by itself if it is this much narrower, to keep rounding out of the squares. */
    private static final double CLAMP_RATIO = 100;

    private static final int BISECTIONS = 80;

    /** The cheapest circuit found: exact if ReLUs can be, or else polynomial patches or a broken line. */
    static NodeCircuit of(FormulaGraph graph, int index, double allowed, Task whole) {
        FormulaNode node = graph.nodes().get(index);
        Optional<Circuit> exact = node.exactCircuit();
        if (exact.isPresent()) {
            return new NodeCircuit(
                    exact.get(),
                    0,
                    new double[] {1, 1},
                    Double.POSITIVE_INFINITY,
                    whole.realiser().prices().circuit(exact.get()));
        }
        List<Interval> ranges = graph.argumentRanges(index);
        double size = node.over(ranges).magnitude();
        double tolerance = Math.min(allowed, 100 * size + Double.MIN_NORMAL);
        if (!(tolerance > FLOOR * size)) {
            throw new OutOfReachException(
                    "A part of the formula would have to be more accurate than floating point allows.");
        }
        Circuit body = ranges.size() == 1
                ? ofOneArgument(graph, index, tolerance, whole)
                : CompactConstruction.nested(graph.subtask(index, ranges, tolerance, whole))
                        .circuit();
        try {
            Deviations nominal = new NominalDeviations(body);
            return new NodeCircuit(
                    body,
                    tolerance,
                    CircuitBounds.slopes(body, nominal),
                    CircuitBounds.of(body, nominal).driftLimit(),
                    whole.realiser().prices().circuit(body));
        } catch (UnprovedException unsound) {
            throw new OutOfReachException("A part of the formula is too steep for floating point.", unsound);
        }
    }

    private static Circuit ofOneArgument(FormulaGraph graph, int index, double tolerance, Task whole) {
        FormulaNode node = graph.nodes().get(index);
        Interval range = graph.argumentRanges(index).get(0);
        Interval lively = new Interval(
                endOfTail(node, range.low(), range.high(), tolerance),
                endOfTail(node, range.high(), range.low(), tolerance));
        boolean hasTails = lively.width() > 0 && lively.width() < 0.9 * range.width();
        Task task = hasTails
                ? graph.subtask(index, List.of(lively), (1 - TAIL_SHARE) * tolerance, whole)
                : graph.subtask(index, List.of(range), tolerance, whole);
        Circuit patches = CompactConstruction.nested(task).circuit();
        Optional<Circuit> line =
                PiecewiseLinearFit.of(task, whole.realiser().prices().circuit(patches));
        if (!hasTails || (line.isEmpty() && range.width() < CLAMP_RATIO * lively.width())) {
            return line.orElse(patches);
        }
        CircuitBuilder builder = new CircuitBuilder(1);
        return builder.build(builder.inline(line.orElse(patches), List.of(builder.clamp(Affine.of(0), lively))));
    }

    /** How far from one end toward the other the function stays flat. */
    private static double endOfTail(FormulaNode node, double end, double otherEnd, double tolerance) {
        double flat = end;
        double lively = otherEnd;
        for (int step = 0; step < BISECTIONS; step++) {
            double middle = flat / 2 + lively / 2;
            if (node.over(List.of(Interval.of(end).hull(Interval.of(middle)))).width() <= TAIL_SHARE * tolerance) {
                flat = middle;
            } else {
                lively = middle;
            }
        }
        return flat;
    }

    /** Those of a backbone whose squares use their whole tolerance, and which never rounds. */
    private record NominalDeviations(Circuit circuit) implements Deviations {
        @Override
        public double approximation(int wire) {
            int op = wire - circuit.inputs();
            return op >= 0 && circuit.ops().get(op) instanceof Op.Square square ? square.tolerance() : 0;
        }

        @Override
        public double rounding(int wire) {
            return 0;
        }

        @Override
        public double outputRounding(int output) {
            return 0;
        }

        @Override
        public double gap(int op) {
            return 0;
        }

        @Override
        public Deviations body(int op, int body) {
            return new NominalDeviations(circuit.ops().get(op).bodies().get(body));
        }
    }
}
