package dev.epsnet.example;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;

/** The broken line through t² at the multiples of {@code step}, lowered by half its largest error. */
record ChordSquare(double step, int pieces) {
    private static final int MAX_PIECES = 100_000;

    /** The one with the fewest pieces that meets the square's tolerance. */
    static ChordSquare of(Op.Square square) {
        double pieces = Math.ceil(square.range() / Math.sqrt(8 * square.tolerance()));
        if (pieces > MAX_PIECES) {
            throw new OutOfReachException(
                    "A square would need more than " + Wording.count(MAX_PIECES) + " neurons side by side.");
        }
        return new ChordSquare(square.range() / pieces, (int) pieces);
    }

    /** Its value in closed form. Past its range it goes straight on, as its neurons do. */
    double at(double t) {
        double size = Math.abs(t);
        double piece = Math.min(pieces - 1, Math.floor(size / step));
        return (2 * piece + 1) * step * size - piece * (piece + 1) * step * step - lowering();
    }

    /** Its value in two layers of ReLUs: the argument's size, and then one hinge for each further piece. */
    Affine of(CircuitBuilder builder, Affine argument) {
        Affine size = builder.shared(builder.relu(argument).plus(1, builder.relu(argument.times(-1))));
        Affine.Sum sum = new Affine.Sum().add(-lowering());
        for (int piece = 0; piece < pieces; piece++) {
            sum.add(piece == 0 ? step : 2 * step, builder.relu(size.plus(-piece * step)));
        }
        return builder.shared(sum.toAffine());
    }

    private double lowering() {
        return step * step / 8;
    }
}
