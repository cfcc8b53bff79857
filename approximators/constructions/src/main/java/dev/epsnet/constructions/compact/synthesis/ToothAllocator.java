package dev.epsnet.constructions.compact.synthesis;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.bounds.WireSensitivity;
import dev.epsnet.proof.sawtooth.SawtoothSquare;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Gives each square of a circuit its range and its own number of teeth, so that their worst-case errors together stay
 * within a budget for each output. Teeth all cost the same, so each goes where it removes most error.
 */
final class ToothAllocator {

    /** Ranges leave room for a clamp's result to be off by this much: a round allowance, which the proof checks. */
    static final double CLAMP_ROUNDING = 1e-9;

    /** Room for all other rounding. Round: varying it changed no size. */
    private static final double RANGE_SLACK = 1 + 1e-6;

    private final Circuit draft;
    private final double[] budgets;
    private final int[] squares;
    private final SawtoothSquare[] sawtooths;

    private ToothAllocator(Circuit draft, double[] budgets) {
        this.draft = draft;
        this.budgets = budgets;
        this.squares = IntStream.range(draft.inputs(), draft.wires())
                .filter(wire -> op(wire) instanceof Op.Square)
                .toArray();
        this.sawtooths = new SawtoothSquare[draft.wires()];
    }

    /** A square whose range and tolerance are still to be set. */
    static Affine square(CircuitBuilder builder, Affine value) {
        return builder.square(value, 1, 1);
    }

    /** The circuit with its squares sized; or nothing if the budgets are below what teeth can reach. */
    static Optional<PolynomialCircuit> assign(Circuit draft, double[] budgets) {
        ToothAllocator teeth = new ToothAllocator(draft, budgets);
        WireSensitivity sensitivity = teeth.measure(false);

        boolean settled = false;
        for (int round = 0; !settled; round++) {
            OptionalInt added = teeth.add(sensitivity);
            if (added.isEmpty()) {
                return Optional.empty();
            }
            // Errors widen ranges and gains, so the budget counts as met only when measured with them.
            settled = teeth.squares.length == 0 || (round > 0 && added.getAsInt() == 0);
            sensitivity = settled ? sensitivity : teeth.measure(true);
        }
        return Optional.of(teeth.result(sensitivity));
    }

    private Op op(int wire) {
        return draft.ops().get(wire - draft.inputs());
    }

    private WireSensitivity measure(boolean withErrors) {
        return new WireSensitivity(
                draft,
                Collections.nCopies(draft.inputs(), Interval.ALL),
                (wire, argument) ->
                        wire < draft.inputs() ? 0 : op(wire).accept(new OwnError(wire, argument, withErrors)));
    }

    /** The error that an operation adds. Visiting a square also fits its range to its argument. */
    private final class OwnError implements Op.Visitor<Double> {
        private final int wire;
        private final Interval argument;
        private final boolean withErrors;

        OwnError(int wire, Interval argument, boolean withErrors) {
            this.wire = wire;
            this.argument = argument;
            this.withErrors = withErrors;
        }

        @Override
        public Double affine(Affine op) {
            return 0.0;
        }

        @Override
        public Double relu(Op.Relu op) {
            return 0.0;
        }

        @Override
        public Double clamp(Op.Clamp op) {
            return CLAMP_ROUNDING;
        }

        @Override
        public Double square(Op.Square op) {
            sawtooths[wire] =
                    new SawtoothSquare(RANGE_SLACK * argument.magnitude(), withErrors ? sawtooths[wire].teeth() : 0);
            return withErrors ? sawtooths[wire].error() : 0;
        }

        @Override
        public Double product(Op.Product op) {
            return op.tolerance();
        }

        @Override
        public Double block(Op.Block op) {
            return op.tolerance();
        }

        @Override
        public Double patches(Op.Patches op) {
            return 0.0;
        }
    }

    /** Adds teeth until every budget is met at these gains, and says how many; or nothing if one cannot be met. */
    private OptionalInt add(WireSensitivity sensitivity) {
        int added = 0;
        for (int output = 0; output < budgets.length; output++) {
            double[] gains = sensitivity.gains(output);
            while (true) {
                Interruption.check();
                double total = 0;
                int worst = -1;
                double worstShare = 0;
                for (int wire : squares) {
                    double share = gains[wire] * sawtooths[wire].error();
                    total += share;
                    if (share > worstShare) {
                        worst = wire;
                        worstShare = share;
                    }
                }
                if (total <= budgets[output]) {
                    break;
                }
                if (!Double.isFinite(total) || worst < 0 || sawtooths[worst].teeth() == SawtoothSquare.MAX_TEETH) {
                    return OptionalInt.empty();
                }
                sawtooths[worst] = new SawtoothSquare(sawtooths[worst].range(), sawtooths[worst].teeth() + 1);
                added++;
            }
        }
        return OptionalInt.of(added);
    }

    private PolynomialCircuit result(WireSensitivity sensitivity) {
        List<Op> ops = new ArrayList<>(draft.ops());
        for (int wire : squares) {
            SawtoothSquare sawtooth = sawtooths[wire];
            ops.set(
                    wire - draft.inputs(),
                    new Op.Square(op(wire).arguments().get(0), sawtooth.range(), sawtooth.error()));
        }
        Circuit circuit = new Circuit(draft.inputs(), ops, draft.outputs());
        return new PolynomialCircuit(
                circuit, draft.outputs().stream().map(sensitivity::range).toList());
    }
}
