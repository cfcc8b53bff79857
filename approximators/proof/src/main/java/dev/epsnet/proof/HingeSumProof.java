package dev.epsnet.proof;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import dev.epsnet.proof.bounds.UnprovedException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Proves that a constant plus hinges, all with positive weights, follows the exponential to a fraction of its value. Such
 * a sum never cancels, so its rounding is relative too, however many decades it spans.
 */
final class HingeSumProof {
    private HingeSumProof() {}

    /**
     * The proof, if the body has that form. It leaves out the rounding of the last sum.
     *
     * @param range holds the argument
     */
    static Optional<BlockProof> of(Circuit body, Interval range, Deviations deviations) {
        int hinges = body.ops().size() / 2;
        if (body.inputs() != 1
                || hinges == 0
                || !body.outputs().equals(List.of(2 * hinges + 1))
                || !(body.ops().get(2 * hinges) instanceof Affine sum && sum.size() == hinges && sum.bias() > 0)) {
            return Optional.empty();
        }
        double[] knots = new double[hinges + 1];
        double shift = 0;
        for (int hinge = 0; hinge < hinges; hinge++) {
            int wire = 2 * hinge + 2;
            if (!(body.ops().get(wire - 2) instanceof Affine offset
                    && offset.equals(Affine.of(0).plus(offset.bias()))
                    && body.ops().get(wire - 1).equals(new Op.Relu(wire - 1))
                    && deviations.keepsZero(wire)
                    && sum.wire(hinge) == wire
                    && sum.weight(hinge) > 0)) {
                return Optional.empty();
            }
            knots[hinge] = -offset.bias();
            // A hinge that is exactly zero below its knot errs no more than if its argument were off by this.
            shift = Math.max(shift, deviations.rounding(wire - 1) + 2 * deviations.rounding(wire));
        }
        knots[hinges] = range.high();
        if (!(knots[0] <= range.low())
                || IntStream.range(0, hinges).anyMatch(hinge -> !(knots[hinge] < knots[hinge + 1]))) {
            return Optional.empty();
        }
        return Optional.of(bounds(sum, knots, Rounding.inflate(shift + deviations.rounding(0))));
    }

    private static BlockProof bounds(Affine sum, double[] knots, double shift) {
        Interval value = Interval.of(sum.bias());
        Interval slope = Interval.ZERO;
        Interval ratios = value.dividedBy(Elementary.exp(Interval.of(knots[0])));
        double steepest = 0;
        for (int hinge = 0; hinge < sum.size(); hinge++) {
            slope = slope.plus(sum.weight(hinge));
            Interval growth = slope.dividedBy(value);
            steepest = Math.max(steepest, growth.high());
            // A line over the exponential has its least ratio at an end, and its greatest where it equals its own
            // slope.
            Interval peak = slope.times(Elementary.exp(growth.pow(-1).plus(-1).plus(-knots[hinge])));
            value = value.plus(slope.times(Interval.of(knots[hinge + 1]).plus(-knots[hinge])));
            ratios = ratios.hull(peak).hull(value.dividedBy(Elementary.exp(Interval.of(knots[hinge + 1]))));
        }
        // The sum's logarithm is nowhere steeper than that, so a move of d ≤ 1/steepest changes it by under 2 d
        // steepest.
        double gain = Rounding.inflate(2 * steepest * ratios.high());
        if (!(shift * steepest <= 0.5)) {
            throw new UnprovedException("rounding is too large for its hinges");
        }
        return new BlockProof(
                new ErrorBreakdown(ratios.plus(-1).magnitude(), 0, Rounding.productUp(gain, shift), 0),
                0,
                arguments -> ErrorBreakdown.NONE.plus(gain, arguments.get(0)),
                0.49 / steepest);
    }
}
