package dev.epsnet.proof.taylormodel;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Interval;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function's Taylor coefficients up to the order of a space, each a derivative divided by its factorials. Each
 * interval holds that coefficient at every point of some cell. One that may not exist there is unbounded.
 */
public final class IntervalJet {
    private final TaylorSpace space;
    private final Interval[] terms;
    private final @Nullable Kink kink;

    /**
     * Says that a jet is the positive part or the size of an argument that may be zero. A power of it is smoother than it
     * is, which the coefficients alone would not show.
     */
    record Kink(IntervalJet argument, boolean isTwoSided) {}

    IntervalJet(TaylorSpace space, Interval[] terms, @Nullable Kink kink) {
        this.space = space;
        this.terms = terms;
        this.kink = kink;
    }

    /** The jet whose first coefficients are those, and whose others are zero. */
    public static IntervalJet of(TaylorSpace space, Interval... first) {
        Interval[] terms = Arrays.copyOf(first, space.size());
        Arrays.fill(terms, first.length, terms.length, Interval.ZERO);
        return new IntervalJet(space, terms, null);
    }

    /** The affine map of jets. */
    public static IntervalJet of(Affine map, List<IntervalJet> wires) {
        IntervalJet sum = of(wires.get(0).space, Interval.of(map.bias()));
        for (int term = 0; term < map.size(); term++) {
            sum = sum.plus(map.weight(term), wires.get(map.wire(term)));
        }
        return sum;
    }

    /** A value that moves by {@code step} for each unit of one variable. */
    public static IntervalJet variable(TaylorSpace space, int axis, Interval value, Interval step) {
        IntervalJet jet = of(space, value);
        jet.terms[1 + axis] = step;
        return jet;
    }

    public TaylorSpace space() {
        return space;
    }

    public Interval value() {
        return terms[0];
    }

    public Interval term(int monomial) {
        return terms[monomial];
    }

    /** The derivative that goes with the monomial. */
    public Interval derivative(int monomial) {
        Interval derivative = terms[monomial];
        for (int axis = 0; axis < space.variables(); axis++) {
            for (int factor = space.power(monomial, axis); factor > 1; factor--) {
                derivative = derivative.times(factor);
            }
        }
        return derivative;
    }

    /** The middles of the first coefficients. */
    public double[] middles(int count) {
        return Arrays.stream(terms, 0, count).mapToDouble(Interval::middle).toArray();
    }

    @Nullable
    Kink kink() {
        return kink;
    }

    boolean isConstant() {
        return Arrays.stream(terms, 1, terms.length).allMatch(IntervalJet::isZero);
    }

    /** The same jet, known to have that value and kink. */
    IntervalJet with(Interval value, @Nullable Kink known) {
        Interval[] changed = terms.clone();
        changed[0] = value;
        return new IntervalJet(space, changed, known);
    }

    public IntervalJet plus(double constant) {
        return with(terms[0].plus(constant), null);
    }

    public IntervalJet plus(double factor, IntervalJet other) {
        Interval[] sum = terms.clone();
        for (int i = 0; i < sum.length; i++) {
            sum[i] = isZero(other.terms[i]) ? sum[i] : sum[i].plus(other.terms[i].times(factor));
        }
        return new IntervalJet(space, sum, null);
    }

    public IntervalJet times(double factor) {
        return of(space).plus(factor, this);
    }

    public IntervalJet times(IntervalJet other) {
        IntervalJet product = of(space);
        for (int i = 0; i < terms.length; i++) {
            int[] targets = space.products[i];
            for (int j = 0; j < targets.length && !isZero(terms[i]); j++) {
                if (!isZero(other.terms[j])) {
                    product.terms[targets[j]] = product.terms[targets[j]].plus(terms[i].times(other.terms[j]));
                }
            }
        }
        return product;
    }

    /** A function of this, given that function's own coefficients on all of this jet's values. */
    IntervalJet into(Interval[] coefficients) {
        IntervalJet offset = with(Interval.ZERO, null);
        IntervalJet sum = of(space);
        for (int k = space.order(); k >= 0; k--) {
            sum = sum.times(offset);
            sum.terms[0] = coefficients[k].isEmpty() ? Interval.ALL : coefficients[k];
        }
        return sum;
    }

    private static boolean isZero(Interval term) {
        return term.low() == 0 && term.high() == 0;
    }
}
