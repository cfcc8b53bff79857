package dev.epsnet.proof.bounds;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Rounding;
import java.util.function.IntFunction;

/**
 * How far a computed value may be from the true one, by cause. Operations round upward.
 *
 * @param polynomial from standing a polynomial or a broken line in for the target
 * @param squares from the backbone's inexact squares
 * @param rounding from floating point
 * @param slope not an error, but how much more there is for each unit by which every input is off
 */
public record ErrorBreakdown(double polynomial, double squares, double rounding, double slope) {
    public static final ErrorBreakdown NONE = new ErrorBreakdown(0, 0, 0, 0);

    /** That of an input. */
    public static final ErrorBreakdown INPUT = new ErrorBreakdown(0, 0, 0, 1);

    public static ErrorBreakdown ofRounding(double rounding) {
        return new ErrorBreakdown(0, 0, rounding, 0);
    }

    public ErrorBreakdown withoutSlope() {
        return new ErrorBreakdown(polynomial, squares, rounding, 0);
    }

    /** The error when the inputs are exact. */
    public double total() {
        return Rounding.sumUp(polynomial, Rounding.sumUp(squares, rounding));
    }

    /** The error when every input is off by up to that distance. */
    public double within(double distance) {
        return Rounding.sumUp(total(), Rounding.productUp(slope, distance));
    }

    public ErrorBreakdown plus(ErrorBreakdown other) {
        return plus(1, other);
    }

    /** This and the other one magnified by the size of {@code gain}. */
    public ErrorBreakdown plus(double gain, ErrorBreakdown other) {
        double size = Math.abs(gain);
        return new ErrorBreakdown(
                Rounding.sumUp(polynomial, Rounding.productUp(size, other.polynomial)),
                Rounding.sumUp(squares, Rounding.productUp(size, other.squares)),
                Rounding.sumUp(rounding, Rounding.productUp(size, other.rounding)),
                Rounding.sumUp(slope, Rounding.productUp(size, other.slope)));
    }

    /** One that covers both: the parts of the larger error, and the larger slope. */
    public ErrorBreakdown worse(ErrorBreakdown other) {
        ErrorBreakdown larger = total() >= other.total() || Double.isNaN(total()) ? this : other;
        return new ErrorBreakdown(larger.polynomial, larger.squares, larger.rounding, Math.max(slope, other.slope));
    }

    /** That of an affine map's value, given that of each wire. */
    public static ErrorBreakdown of(Affine map, IntFunction<ErrorBreakdown> wires) {
        ErrorBreakdown sum = NONE;
        for (int term = 0; term < map.size(); term++) {
            sum = sum.plus(map.weight(term), wires.apply(map.wire(term)));
        }
        return sum;
    }
}
