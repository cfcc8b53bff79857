package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.proof.bounds.WireSensitivity;
import dev.epsnet.runtime.internal.eval.PartialOpVisitor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Widens the ranges that a circuit claims, which leave room for the rounding of float64 alone, until they hold with
 * that of float32. Each square keeps its accuracy relative to its range, so the network keeps its size and very nearly
 * its function. Nothing here is trusted: a proof checks the new claims as it did the old.
 */
final class Float32Widening {
    /** For a square whose argument cannot be followed, and the margin on one whose argument can. */
    private static final double LEAST_GROWTH = 1 + 0x1p-12;

    /** Rounding is known for the ranges as they were, and grows a little with them. */
    private static final double ROUNDING_GROWTH = 1.25;

    /** The range that an operation claims for its argument: infinite if it claims none, and 0 if it cannot be followed. */
    private static final Op.Visitor<Double> CLAIMED_RANGE = new PartialOpVisitor<>() {
        @Override
        public Double otherwise(Op op) {
            return 0.0;
        }

        @Override
        public Double affine(Affine op) {
            return Double.POSITIVE_INFINITY;
        }

        @Override
        public Double relu(Op.Relu op) {
            return Double.POSITIVE_INFINITY;
        }

        @Override
        public Double clamp(Op.Clamp op) {
            return Double.POSITIVE_INFINITY;
        }

        @Override
        public Double square(Op.Square op) {
            return op.range();
        }
    };

    private final Family family;
    private final double[] growths;
    private final List<Op> ops;

    /** Holds each wire in every patch, or is empty where that is not known. */
    private final List<Interval> ranges;

    /** Widens the family's body, given the deviations of each patch. Only a gate that takes a maximum needs that done closely. */
    private Float32Widening(Family family, IntFunction<Deviations> deviations, boolean closely) {
        Circuit body = family.body();
        this.family = family;
        this.growths = new double[body.wires()];
        this.ops = new ArrayList<>(body.ops());
        this.ranges = new ArrayList<>(Collections.nCopies(body.wires(), Interval.EMPTY));
        Arrays.fill(growths, LEAST_GROWTH);
        // The second round sees the errors of squares that a later patch made wider.
        for (int round = 0; closely && round < Math.min(2, family.size()); round++) {
            IntStream.range(0, family.size()).forEach(patch -> follow(family.patch(patch), deviations.apply(patch)));
        }
        int wire = body.inputs();
        for (int index = 0; index < ops.size(); index++) {
            ops.set(index, widened(index, wire, deviations.apply(0)));
            wire += ops.get(index).width();
        }
    }

    /** The circuit with wider claims, given the deviations in float32 of its network as it is. */
    static Circuit added(Circuit circuit, Deviations deviations) {
        return new Float32Widening(Family.of(circuit), patch -> deviations, true).body();
    }

    private Circuit body() {
        return new Circuit(family.body().inputs(), ops, family.body().outputs());
    }

    /** Runs the proof's own forward pass as far as it goes, and lets each square grow to hold its argument. */
    private void follow(Circuit patch, Deviations deviations) {
        List<Op> plain = patch.ops().stream()
                .takeWhile(op -> op.accept(CLAIMED_RANGE) > 0)
                .toList();
        if (plain.isEmpty()) {
            return;
        }
        Circuit start = new Circuit(patch.inputs(), plain, List.of(patch.inputs()));
        WireSensitivity sensitivity =
                new WireSensitivity(start, Collections.nCopies(start.inputs(), Interval.ALL), (wire, argument) -> {
                    double error = deviations.approximation(wire) + ROUNDING_GROWTH * deviations.rounding(wire);
                    double range = wire < start.inputs()
                            ? Double.POSITIVE_INFINITY
                            : plain.get(wire - start.inputs()).accept(CLAIMED_RANGE);
                    if (Double.isFinite(range)) {
                        double needed = LEAST_GROWTH * argument.magnitude() / range;
                        // Past a doubling, float32 has failed this circuit anyway.
                        growths[wire] = needed < 2 ? Math.max(growths[wire], needed) : growths[wire];
                        return growths[wire] * growths[wire] * error;
                    }
                    return error;
                });
        for (int wire = 0; wire < start.wires(); wire++) {
            ranges.set(wire, ranges.get(wire).hull(sensitivity.range(wire)));
        }
    }

    private Op widened(int index, int wire, Deviations deviations) {
        return ops.get(index).accept(new PartialOpVisitor<Op>() {
            @Override
            public Op otherwise(Op op) {
                return op;
            }

            @Override
            public Op square(Op.Square op) {
                double growth = growths[wire];
                return new Op.Square(
                        op.wire(), growth * op.range(), Rounding.inflate(growth * growth * op.tolerance()));
            }

            @Override
            public Op block(Op.Block op) {
                return new Op.Block(op.arguments(), added(op.body(), deviations.body(index, 0)), op.tolerance());
            }

            @Override
            public Op patches(Op.Patches op) {
                return op.gate().accept(new PatchWidening(op, index, wire, deviations));
            }
        });
    }

    /** Widens the patches that are the body's operation of that index, and write from that wire on. */
    private final class PatchWidening implements Gate.Visitor<Op> {
        private final Op.Patches patches;
        private final int index;
        private final int wire;
        private final Deviations deviations;

        /** Holds each output of every patch that has been followed. */
        private final List<Interval> results;

        PatchWidening(Op.Patches patches, int index, int wire, Deviations deviations) {
            this.patches = patches;
            this.index = index;
            this.wire = wire;
            this.deviations = deviations;
            this.results = new ArrayList<>(Collections.nCopies(patches.width(), Interval.EMPTY));
        }

        @Override
        public Op nearest(Gate.Nearest gate) {
            List<Family> families = families(true);
            for (int output = 0; output < results.size(); output++) {
                Interval result = results.get(output).hull(gate.ranges().get(output));
                results.set(output, result.widen((LEAST_GROWTH - 1) * result.width()));
                ranges.set(
                        wire + output, results.get(output).widen(ROUNDING_GROWTH * deviations.rounding(wire + output)));
            }
            Gate wider = new Gate.Nearest(gate.scores(), gate.margin(), results, gate.colours());
            return new Op.Patches(patches.arguments(), wider, families);
        }

        @Override
        public Op support(Gate.Support gate) {
            return new Op.Patches(patches.arguments(), gate, families(false));
        }

        @Override
        public Op blend(Gate.Blend gate) {
            return new Op.Patches(patches.arguments(), gate, families(false));
        }

        private List<Family> families(boolean closely) {
            List<Family> families = new ArrayList<>();
            int passed = 0;
            for (Family inner : patches.families()) {
                int first = passed;
                Float32Widening widening =
                        new Float32Widening(inner, patch -> deviations.body(index, first + patch), closely);
                families.add(new Family(widening.body(), inner.slots(), inner.size(), inner::row));
                for (int output = 0; output < results.size(); output++) {
                    Interval result = widening.ranges
                            .get(inner.body().outputs().get(output))
                            .widen(ROUNDING_GROWTH
                                    * deviations.body(index, first).outputRounding(output));
                    results.set(output, result.isBounded() ? results.get(output).hull(result) : results.get(output));
                }
                passed += inner.size();
            }
            return families;
        }
    }
}
