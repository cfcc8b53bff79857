package dev.epsnet.api.number;

import static dev.epsnet.api.number.Rounding.productDown;
import static dev.epsnet.api.number.Rounding.productUp;
import static dev.epsnet.api.number.Rounding.quotientDown;
import static dev.epsnet.api.number.Rounding.quotientUp;
import static dev.epsnet.api.number.Rounding.sumDown;
import static dev.epsnet.api.number.Rounding.sumUp;

import dev.epsnet.api.error.Wording;

/**
 * The real numbers from {@code low} to {@code high}. Every operation rounds outward, so its result holds the exact
 * result for all members of the operands at which the operation is defined. An infinite end means no bound.
 */
public record Interval(double low, double high) {
    public static final Interval ZERO = of(0);
    public static final Interval ONE = of(1);
    public static final Interval UNIT = new Interval(-1, 1);
    public static final Interval PI = new Interval(Math.PI, Math.nextUp(Math.PI));
    public static final Interval ALL = new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    public static final Interval NON_NEGATIVE = new Interval(0, Double.POSITIVE_INFINITY);

    /** The result of an operation that is defined nowhere on its operands. It spreads, as NaN does. */
    public static final Interval EMPTY = of(Double.NaN);

    public Interval {
        if (low <= high) {
            // Adding zero turns -0.0 into 0.0, so that equal sets are equal records.
            low += 0.0;
            high += 0.0;
        } else {
            low = Double.NaN;
            high = Double.NaN;
        }
    }

    public static Interval of(double value) {
        return new Interval(value, value);
    }

    public boolean isEmpty() {
        return Double.isNaN(low);
    }

    public boolean isBounded() {
        return Double.isFinite(low) && Double.isFinite(high);
    }

    public boolean isPoint() {
        return low == high;
    }

    /** Whether this is a single whole number that fits an {@code int} with room to spare. */
    public boolean isInteger() {
        return isPoint() && low == Math.rint(low) && Math.abs(low) <= 1 << 30;
    }

    public boolean contains(double value) {
        return low <= value && value <= high;
    }

    public boolean contains(Interval other) {
        return low <= other.low && other.high <= high;
    }

    public double middle() {
        return isPoint() ? low : low / 2 + high / 2;
    }

    /** No member is farther than this from {@link #middle()}. */
    public double radius() {
        double middle = middle();
        return isBounded() ? Math.max(sumUp(high, -middle), sumUp(middle, -low)) : width();
    }

    public double width() {
        return sumUp(high, -low);
    }

    /** The largest absolute value of a member. */
    public double magnitude() {
        return Math.max(-low, high);
    }

    /** The smallest absolute value of a member. */
    public double mignitude() {
        return Math.max(0, Math.max(low, -high));
    }

    /** The member that is nearest to the value. */
    public double clamp(double value) {
        return Math.min(high, Math.max(low, value));
    }

    /** The point at that fraction of the way from {@code low} to {@code high}, or the nearer end. */
    public double at(double fraction) {
        return clamp(low * (1 - fraction) + high * fraction);
    }

    public Interval widen(double margin) {
        return new Interval(sumDown(low, -margin), sumUp(high, margin));
    }

    public Interval intersect(Interval other) {
        return new Interval(Math.max(low, other.low), Math.min(high, other.high));
    }

    /** The smallest interval that holds both. */
    public Interval hull(Interval other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        return new Interval(Math.min(low, other.low), Math.max(high, other.high));
    }

    public Interval negate() {
        return new Interval(-high, -low);
    }

    public Interval plus(Interval other) {
        return new Interval(sumDown(low, other.low), sumUp(high, other.high));
    }

    public Interval plus(double value) {
        return plus(of(value));
    }

    public Interval minus(Interval other) {
        return plus(other.negate());
    }

    public Interval times(double factor) {
        if (isEmpty()) {
            return EMPTY;
        }
        return factor >= 0
                ? new Interval(productDown(low, factor), productUp(high, factor))
                : new Interval(productDown(high, factor), productUp(low, factor));
    }

    public Interval times(Interval other) {
        if (other.isEmpty()) {
            return EMPTY;
        }
        if (other.isPoint()) {
            return times(other.low);
        }
        return times(other.low).hull(times(other.high));
    }

    public Interval dividedBy(double divisor) {
        return dividedBy(of(divisor));
    }

    public Interval dividedBy(Interval divisor) {
        if (isEmpty() || divisor.isEmpty() || divisor.equals(ZERO)) {
            return EMPTY;
        }
        if (divisor.high <= 0) {
            return negate().dividedBy(divisor.negate());
        }
        if (divisor.low < 0) {
            return ALL;
        }
        return new Interval(
                quotientDown(low, low >= 0 ? divisor.high : divisor.low),
                quotientUp(high, high >= 0 ? divisor.low : divisor.high));
    }

    public Interval abs() {
        return new Interval(mignitude(), magnitude());
    }

    public Interval min(Interval other) {
        return new Interval(Math.min(low, other.low), Math.min(high, other.high));
    }

    public Interval max(Interval other) {
        return new Interval(Math.max(low, other.low), Math.max(high, other.high));
    }

    /** Every member moved to the nearest member of {@code limits}. */
    public Interval clampedTo(Interval limits) {
        return new Interval(limits.clamp(low), limits.clamp(high));
    }

    public Interval square() {
        double least = mignitude();
        double most = magnitude();
        return new Interval(productDown(least, least), productUp(most, most));
    }

    public Interval sqrt() {
        Interval defined = intersect(NON_NEGATIVE);
        return new Interval(Rounding.rootDown(defined.low), Rounding.rootUp(defined.high));
    }

    /** By multiplication alone, since {@code Math.pow} does not keep its stated error bound. */
    public Interval pow(int exponent) {
        if (exponent < 0) {
            return ONE.dividedBy(pow(-exponent));
        }
        if (exponent == 0) {
            return isEmpty() ? EMPTY : ONE;
        }
        if (exponent % 2 == 0) {
            return square().pow(exponent / 2);
        }
        if (low < 0 && high > 0) {
            return new Interval(low, 0).pow(exponent).hull(new Interval(0, high).pow(exponent));
        }
        return exponent == 1 ? this : times(pow(exponent - 1));
    }

    @Override
    public String toString() {
        return "[" + Wording.number(low) + ", " + Wording.number(high) + "]";
    }
}
