package dev.epsnet.proof.bounds;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The ranges of a circuit's wires and their gains to its outputs, for a circuit with nothing nested.
 *
 * <p>Each clamp's result is a free variable, and each wire a Chebyshev series in these. An error e in a square's
 * argument v changes the square by exactly (2v + e) e, so errors obey a linear system, and one backward pass bounds
 * its coefficients. Since that pass also works on series, errors that cancel are seen to cancel; adding them by size
 * would cost several teeth on every square.
 */
public final class WireSensitivity {
    /** Terms below this fraction of a series are bounded by size alone: ranges and gains need only a few digits. */
    private static final double NEGLIGIBLE = 0x1p-13;

    private final Circuit circuit;

    /** What each wire would hold without the errors made since the last clamp. */
    private final List<ChebyshevEnclosure> ideal = new ArrayList<>();

    /** How far each wire may be from that. */
    private final double[] drift;

    private final List<Interval> ranges = new ArrayList<>();
    private int variables;

    /**
     * Runs the forward pass.
     *
     * @throws IllegalArgumentException if the circuit has a block or patches
     */
    public WireSensitivity(Circuit circuit, List<Interval> inputRanges, LocalErrors errors) {
        this.circuit = circuit;
        this.drift = new double[circuit.wires()];
        for (int wire = 0; wire < circuit.inputs(); wire++) {
            write(ChebyshevEnclosure.of(inputRanges.get(wire)), errors.at(wire, inputRanges.get(wire)));
        }
        BitSet squared = reachingSquares();
        for (Op op : circuit.ops()) {
            int wire = ideal.size();
            if (op instanceof Affine affine) {
                write(
                        squared.get(wire)
                                ? ChebyshevEnclosure.of(affine, ideal::get, NEGLIGIBLE)
                                : ChebyshevEnclosure.of(affine.over(ranges)),
                        affine.spread(source -> drift[source]) + errors.at(wire, Interval.ALL));
                continue;
            }
            int source = op.arguments().get(0);
            Interval argument = ranges.get(source);
            double local = errors.at(wire, argument);
            if (op instanceof Op.Square) {
                ChebyshevEnclosure root = ideal.get(source);
                write(
                        squared.get(wire)
                                ? root.times(root, NEGLIGIBLE)
                                : ChebyshevEnclosure.of(root.range().square()),
                        Rounding.productUp(2 * root.magnitude() + drift[source], drift[source]) + local);
            } else if (op instanceof Op.Clamp clamp) {
                boolean free = squared.get(wire) && variables < PackedDegrees.MAX_AXES;
                write(
                        free
                                ? ChebyshevEnclosure.variable(variables++, clamp.limits())
                                : ChebyshevEnclosure.of(clamp.limits()),
                        local);
            } else if (op instanceof Op.Relu) {
                write(ChebyshevEnclosure.of(argument.max(Interval.ZERO)), local);
            } else {
                throw new IllegalArgumentException("nested circuits have sensitivities of their own");
            }
        }
    }

    /** Holds the wire's real value, errors included. */
    public Interval range(int wire) {
        return ranges.get(wire);
    }

    /** For each wire, the most that the output moves for each unit of error in that wire. */
    public double[] gains(int output) {
        double[] gains = new double[ideal.size()];
        Map<Integer, ChebyshevEnclosure.EnclosureSum> pulls = new HashMap<>();
        pull(pulls, circuit.outputs().get(output), 1, ChebyshevEnclosure.ONE);
        for (int wire = gains.length - 1; wire >= 0; wire--) {
            ChebyshevEnclosure.EnclosureSum sum = pulls.remove(wire);
            if (sum != null) {
                ChebyshevEnclosure gain = sum.toBand(NEGLIGIBLE);
                gains[wire] = gain.magnitude();
                if (wire >= circuit.inputs()) {
                    passBack(circuit.ops().get(wire - circuit.inputs()), gain, pulls);
                }
            }
        }
        return gains;
    }

    private void passBack(Op op, ChebyshevEnclosure gain, Map<Integer, ChebyshevEnclosure.EnclosureSum> pulls) {
        if (op instanceof Affine affine) {
            for (int term = 0; term < affine.size(); term++) {
                pull(pulls, affine.wire(term), affine.weight(term), gain);
            }
        } else if (op instanceof Op.Square square) {
            pull(
                    pulls,
                    square.wire(),
                    2,
                    gain.times(ideal.get(square.wire()).widen(drift[square.wire()] / 2), NEGLIGIBLE));
        } else {
            // A clamp or a ReLU passes on anything from none of a change to all of it.
            pull(
                    pulls,
                    op.arguments().get(0),
                    1,
                    ChebyshevEnclosure.of(gain.range().hull(Interval.ZERO)));
        }
    }

    private static void pull(
            Map<Integer, ChebyshevEnclosure.EnclosureSum> pulls, int wire, double factor, ChebyshevEnclosure gain) {
        pulls.computeIfAbsent(wire, key -> new ChebyshevEnclosure.EnclosureSum())
                .add(factor, gain);
    }

    private void write(ChebyshevEnclosure value, double error) {
        drift[ideal.size()] = Double.isNaN(error) ? Double.POSITIVE_INFINITY : Rounding.inflate(error);
        ranges.add(value.range().widen(drift[ideal.size()]));
        ideal.add(value);
    }

    /** The wires that reach a square's argument with no clamp or ReLU between. For the others an interval will do. */
    private BitSet reachingSquares() {
        BitSet reaching = new BitSet();
        for (int index = circuit.ops().size() - 1; index >= 0; index--) {
            Op op = circuit.ops().get(index);
            if (op instanceof Op.Square square) {
                reaching.set(square.wire());
            } else if (op instanceof Affine affine && reaching.get(circuit.inputs() + index)) {
                for (int term = 0; term < affine.size(); term++) {
                    reaching.set(affine.wire(term));
                }
            }
        }
        return reaching;
    }

    /** The error that each operation adds. */
    public interface LocalErrors {
        /** The bound for that wire. For a square, {@code argument} holds the real value that it squares. */
        double at(int wire, Interval argument);
    }
}
