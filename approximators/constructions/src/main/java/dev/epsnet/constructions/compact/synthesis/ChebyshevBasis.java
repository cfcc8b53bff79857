package dev.epsnet.constructions.compact.synthesis;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.CircuitBuilder;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * The Chebyshev polynomials of one variable, at one square each and in logarithmic depth:
 *
 * <pre>
 * T(2k)   = 2 T(k)² - 1
 * T(2k+1) = (T(k) + T(k+1))² - T(k)² - T(k+1)² - T(1)
 * </pre>
 */
public final class ChebyshevBasis {
    private final CircuitBuilder builder;
    private final Supplier<Affine> variable;
    private final BiFunction<Affine, Integer, Affine> square;
    /** 2 if only even degrees are wanted. They are then polynomials in T(2), and need no odd one. */
    private final int stride;

    private final BitSet squared = new BitSet();
    private final Map<Integer, Affine> polynomials = new HashMap<>();

    /**
     * Prepares to give the polynomials of those degrees.
     *
     * @param variable a value within [-1, 1], asked for only if it is needed
     * @param square writes the square of a value, for the polynomial of a degree
     */
    public ChebyshevBasis(
            CircuitBuilder builder,
            Supplier<Affine> variable,
            BitSet degrees,
            BiFunction<Affine, Integer, Affine> square) {
        this.builder = builder;
        this.variable = variable;
        this.square = square;
        this.stride = degrees.stream().anyMatch(degree -> degree % 2 == 1) ? 1 : 2;
        for (int degree = degrees.length() - 1; degree > 1; degree--) {
            if (degrees.get(degree) || squared.get(degree)) {
                int gap = gap(degree);
                squared.set((degree - gap) / 2);
                squared.set((degree + gap) / 2);
            }
        }
    }

    /** The difference between the two degrees from whose polynomials that one is made. */
    private int gap(int degree) {
        return degree > stride && degree / stride % 2 == 1 ? stride : 0;
    }

    public Affine polynomial(int degree) {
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
            return degree == 0 ? Affine.constant(1) : variable.get();
        }
        int gap = gap(degree);
        Affine half = polynomial((degree - gap) / 2);
        if (gap == 0) {
            return square.apply(half, degree).times(2).plus(-1);
        }
        return square.apply(half.plus(1, polynomial((degree + gap) / 2)), degree)
                .plus(-0.5, polynomial(degree - gap))
                .plus(-0.5, polynomial(degree + gap))
                .plus(-1, polynomial(gap))
                .plus(-1);
    }
}
