package dev.epsnet.approximators.polynomial;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.number.Interval;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The Chebyshev polynomials of one variable, at one square each and in logarithmic depth:
 *
 * <pre>
 * T(2k)   = 2 T(k)² - 1
 * T(2k+1) = (T(k) + T(k+1))² - T(k)² - T(k+1)² - T(1)
 * </pre>
 */
final class Basis {
    private final CircuitBuilder builder;
    private final Affine argument;
    private final BitSet squared = new BitSet();
    private final Map<Integer, Affine> polynomials = new HashMap<>();

    /** Prepares to give the polynomials of those degrees, in the argument clamped to [-1, 1]. */
    Basis(CircuitBuilder builder, Affine argument, BitSet degrees) {
        this.builder = builder;
        this.argument = argument;
        for (int degree = degrees.length() - 1; degree > 1; degree--) {
            if (degrees.get(degree) || squared.get(degree)) {
                squared.set(degree / 2);
                squared.set((degree + 1) / 2);
            }
        }
    }

    Affine polynomial(int degree) {
        Affine polynomial = polynomials.get(degree);
        if (polynomial == null) {
            polynomial = make(degree);
            // One that no square reads needs no wire: its readers can fold its terms into their own.
            polynomial = squared.get(degree) ? builder.shared(polynomial) : polynomial;
            polynomials.put(degree, polynomial);
        }
        return polynomial;
    }

    private Affine make(int degree) {
        if (degree <= 1) {
            return degree == 0 ? Affine.constant(1) : builder.clamp(argument, Interval.UNIT);
        }
        Affine half = polynomial(degree / 2);
        if (degree % 2 == 0) {
            return Teeth.square(builder, half).times(2).plus(-1);
        }
        return Teeth.square(builder, half.plus(1, polynomial(degree / 2 + 1)))
                .plus(-0.5, polynomial(degree - 1))
                .plus(-0.5, polynomial(degree + 1))
                .plus(-1, polynomial(1))
                .plus(-1);
    }
}
