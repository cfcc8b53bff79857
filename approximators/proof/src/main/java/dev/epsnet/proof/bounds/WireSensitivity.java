package dev.epsnet.proof.bounds;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * The ranges of a circuit's wires and their gains to its outputs.
 *
 * <p>Inputs and the results of clamps, ReLUs and nested circuits are free variables, and each wire is a Chebyshev series
 * in these. Errors d and e in the factors u and v change a product by exactly (v + e/2) d + (u + d/2) e, so errors obey
 * a linear system, and one backward pass bounds its coefficients. Since that pass also works on series, errors that
 * cancel are seen to cancel; adding them by size would cost several teeth on every square.
 */
public final class WireSensitivity {
    /** Terms below this fraction of a series are bounded by size alone: ranges and gains need only a few digits. */
    private static final double NEGLIGIBLE = 0x1p-13;

    private static final WireRule ENTERING = new WireRule(
            WireRole.FREE,
            List.of(),
            wire -> {
                throw new IllegalArgumentException("nested circuits have sensitivities of their own");
            },
            gain -> {});

    private final Circuit circuit;
    private final LocalErrors errors;
    private final List<WireRule> rules = new ArrayList<>();

    /** The wires that reach a multiplication through sums alone. For the others an interval will do. */
    private final BitSet multiplied = new BitSet();

    /** What each wire would hold without the errors made since the free variables. */
    private final List<ChebyshevEnclosure> ideal = new ArrayList<>();

    /** How far each wire may be from that. */
    private final double[] drift;

    private final List<Interval> ranges = new ArrayList<>();
    private final Map<Integer, ChebyshevEnclosure.EnclosureSum> pulls = new HashMap<>();
    private int variables;

    /** Clamps have the first call on a series' few axes. This many are left for other free variables. */
    private int spareAxes = PackedDegrees.MAX_AXES;

    /**
     * Runs the forward pass.
     *
     * @throws IllegalArgumentException if the circuit has a block or patches
     */
    public WireSensitivity(Circuit circuit, List<Interval> inputRanges, LocalErrors errors) {
        this(circuit, errors);
        inputRanges.forEach(this::enter);
        circuit.ops().forEach(op -> advance());
    }

    /** Leaves the forward pass to the caller, who must {@link #enter} or {@link #advance} for each wire in turn. */
    WireSensitivity(Circuit circuit, LocalErrors errors) {
        this.circuit = circuit;
        this.errors = errors;
        this.drift = new double[circuit.wires()];
        rules.addAll(Collections.nCopies(circuit.inputs(), ENTERING));
        WireRules visitor = new WireRules();
        circuit.ops().forEach(op -> rules.addAll(Collections.nCopies(op.width(), op.accept(visitor))));
        for (int wire = rules.size() - 1; wire >= 0; wire--) {
            WireRule rule = rules.get(wire);
            if (rule.role() == WireRole.PRODUCT || (rule.role() == WireRole.SUM && multiplied.get(wire))) {
                rule.read().forEach(multiplied::set);
            }
            spareAxes -= rule.role() == WireRole.CLAMP && multiplied.get(wire) ? 1 : 0;
        }
    }

    /** Writes the next wire as a free variable. */
    void enter(Interval range) {
        int wire = written();
        writeFree(range, multiplied.get(wire) && range.isBounded() && spareAxes-- > 0, errors.at(wire, range));
    }

    /** Writes the next wire by its operation. */
    void advance() {
        rules.get(written()).forward().accept(written());
    }

    int written() {
        return ideal.size();
    }

    double drift(int wire) {
        return drift[wire];
    }

    /** Holds the wire's real value, errors included. */
    public Interval range(int wire) {
        return ranges.get(wire);
    }

    /** For each wire, the most that the output moves for each unit of error in that wire. */
    public double[] gains(int output) {
        return gainsTo(circuit.outputs().get(output));
    }

    /** The same for any wire that is written. Paths through a nested circuit are left out. */
    double[] gainsTo(int result) {
        double[] gains = new double[written()];
        pull(result, 1, ChebyshevEnclosure.ONE);
        for (int wire = result; wire >= 0; wire--) {
            ChebyshevEnclosure.EnclosureSum sum = pulls.remove(wire);
            if (sum != null) {
                ChebyshevEnclosure gain = sum.toBand(NEGLIGIBLE);
                gains[wire] = gain.magnitude();
                rules.get(wire).backward().accept(gain);
            }
        }
        return gains;
    }

    private void pull(int wire, double factor, ChebyshevEnclosure gain) {
        pulls.computeIfAbsent(wire, key -> new ChebyshevEnclosure.EnclosureSum())
                .add(factor, gain);
    }

    private void writeFree(Interval range, boolean hasAxis, double error) {
        write(hasAxis ? ChebyshevEnclosure.variable(variables++, range) : ChebyshevEnclosure.of(range), error);
    }

    private void write(ChebyshevEnclosure value, double error) {
        drift[written()] = Double.isNaN(error) ? Double.POSITIVE_INFINITY : Rounding.inflate(error);
        ranges.add(value.range().widen(drift[written()]));
        ideal.add(value);
    }

    private enum WireRole {
        SUM,
        PRODUCT,
        CLAMP,
        FREE
    }

    /** How a wire is written from those that it reads, and how its gain passes back to them. */
    private record WireRule(
            WireRole role, List<Integer> read, IntConsumer forward, Consumer<ChebyshevEnclosure> backward) {}

    private final class WireRules implements Op.Visitor<WireRule> {
        @Override
        public WireRule affine(Affine op) {
            return new WireRule(
                    WireRole.SUM,
                    op.arguments(),
                    wire -> write(
                            multiplied.get(wire)
                                    ? ChebyshevEnclosure.of(op, ideal::get, NEGLIGIBLE)
                                    : ChebyshevEnclosure.of(op.over(ranges)),
                            op.spread(source -> drift[source]) + errors.at(wire, Interval.ALL)),
                    gain -> IntStream.range(0, op.size()).forEach(term -> pull(op.wire(term), op.weight(term), gain)));
        }

        @Override
        public WireRule relu(Op.Relu op) {
            return limiting(
                    WireRole.FREE, op.wire(), wire -> enter(range(op.wire()).max(Interval.ZERO)));
        }

        @Override
        public WireRule clamp(Op.Clamp op) {
            return limiting(
                    WireRole.CLAMP,
                    op.wire(),
                    wire -> writeFree(
                            op.limits(),
                            multiplied.get(wire) && variables < PackedDegrees.MAX_AXES,
                            errors.at(wire, range(op.wire()))));
        }

        /** A clamp or a ReLU passes on anything from none of a change to all of it. */
        private WireRule limiting(WireRole role, int source, IntConsumer forward) {
            return new WireRule(
                    role,
                    List.of(source),
                    forward,
                    gain -> pull(source, 1, ChebyshevEnclosure.of(gain.range().hull(Interval.ZERO))));
        }

        @Override
        public WireRule square(Op.Square op) {
            return multiplying(op.wire(), op.wire());
        }

        @Override
        public WireRule product(Op.Product op) {
            return multiplying(op.left(), op.right());
        }

        private WireRule multiplying(int left, int right) {
            IntConsumer forward = wire -> {
                ChebyshevEnclosure u = ideal.get(left);
                ChebyshevEnclosure v = ideal.get(right);
                write(
                        multiplied.get(wire)
                                ? u.times(v, NEGLIGIBLE)
                                : ChebyshevEnclosure.of(
                                        left == right
                                                ? u.range().square()
                                                : u.range().times(v.range())),
                        Rounding.productUp(u.magnitude() + drift[left], drift[right])
                                + Rounding.productUp(v.magnitude(), drift[left])
                                + errors.at(wire, range(left)));
            };
            return new WireRule(WireRole.PRODUCT, List.of(left, right), forward, gain -> {
                pull(left, left == right ? 2 : 1, timesHalfway(gain, right));
                if (left != right) {
                    pull(right, 1, timesHalfway(gain, left));
                }
            });
        }

        private ChebyshevEnclosure timesHalfway(ChebyshevEnclosure gain, int factor) {
            return gain.times(ideal.get(factor).widen(drift[factor] / 2), NEGLIGIBLE);
        }

        @Override
        public WireRule block(Op.Block op) {
            return ENTERING;
        }

        @Override
        public WireRule patches(Op.Patches op) {
            return ENTERING;
        }
    }

    /** The error that each operation adds. */
    public interface LocalErrors {
        /** The bound for that wire. For a square, {@code argument} holds the real value that it squares. */
        double at(int wire, Interval argument);
    }
}
