package dev.epsnet.proof.chebyshev;

/** The degree of a term along each axis, packed into one {@code long}. The constant term is 0. */
public final class PackedDegrees {
    public static final int MAX_AXES = 6;

    private static final int BITS = 10;
    public static final int MAX_DEGREE = (1 << BITS) - 1;

    private PackedDegrees() {}

    /** The term with that degree along one axis. Terms on different axes multiply by adding. */
    public static long of(int axis, int degree) {
        return (long) degree << (BITS * axis);
    }

    public static int along(long term, int axis) {
        return (int) (term >>> (BITS * axis)) & MAX_DEGREE;
    }

    /** The term's factor in the other axes. */
    public static long without(long term, int axis) {
        return term - of(axis, along(term, axis));
    }

    public static int total(long term) {
        int total = 0;
        for (long rest = term; rest != 0; rest >>>= BITS) {
            total += (int) rest & MAX_DEGREE;
        }
        return total;
    }

    /** The first axis along which a term that is not constant varies. */
    public static int firstAxis(long term) {
        return Long.numberOfTrailingZeros(term) / BITS;
    }

    /** Whether the term varies along more than one axis. */
    public static boolean isMixed(long term) {
        return term != 0 && term >>> (BITS * (firstAxis(term) + 1)) != 0;
    }
}
