package dev.epsnet.constructions.compose;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.number.Interval;
import java.util.List;

/** The exponential as a broken line with evenly spaced knots, which errs by the same fraction on every piece. */
final class HingeExponential {
    private HingeExponential() {}

    /** Chords of length h lie above the exponential by up to h²/8 of it, and lowering them halves that. */
    static double pieces(Interval range, double tolerance) {
        return Math.ceil(range.width() / Math.sqrt(16 * PiecewiseLinearFit.SHARE * tolerance));
    }

    static Circuit circuit(Interval range, double tolerance) {
        int pieces = (int) pieces(range, tolerance);
        double step = range.width() / pieces;
        double lowering = 1 / (1 + step * step / 16);
        CircuitBuilder builder = new CircuitBuilder(1);
        Affine.Sum sum = new Affine.Sum().add(lowering * Math.exp(range.low()));
        double slope = 0;
        for (int piece = 0; piece < pieces; piece++) {
            double knot = range.low() + piece * step;
            double steeper = lowering * Math.exp(knot) * Math.expm1(step) / step;
            sum.add(
                    steeper - slope,
                    builder.relu(Affine.of(builder.add(Affine.of(0).plus(-knot)))));
            slope = steeper;
        }
        return builder.build(List.of(sum.toAffine()));
    }
}
