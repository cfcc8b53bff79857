package dev.epsnet.api.formula;

import dev.epsnet.api.number.Interval;
import java.util.List;

/**
 * The numbers with which {@link BranchedFormulas} become continuous. A search chooses them, a model records them, and a
 * proof checks them.
 *
 * @param ramps one for each switch
 * @param guards one for each operation of a branch that has a pole to be kept from
 * @param allowances for each result, how far the continuous formula may be from the written one outside the bands; a
 *     fraction of the written value where the tolerance is relative
 */
public record RampPlan(List<Ramp> ramps, List<Guard> guards, List<Double> allowances) {
    /** The plan of formulas without conditions. */
    public static final RampPlan NONE = new RampPlan(List.of(), List.of(), List.of());

    public RampPlan {
        ramps = List.copyOf(ramps);
        guards = List.copyOf(guards);
        allowances = List.copyOf(allowances);
        if (!allowances.stream().allMatch(RampPlan::isSize)) {
            throw new IllegalArgumentException("an allowance is negative or not finite");
        }
    }

    private static boolean isSize(double number) {
        return number >= 0 && Double.isFinite(number);
    }

    /**
     * How a switch passes from one branch to the other.
     *
     * @param steepness how far the value may move for each unit by which the comparison fails
     * @param band the width of what the certificate leaves out, in the same units; zero if it leaves nothing out. The
     *     ramp ends with it
     */
    public record Ramp(double steepness, double band) {
        public Ramp {
            if (!isSize(steepness) || !isSize(band)) {
                throw new IllegalArgumentException("a ramp is negative or not finite");
            }
        }
    }

    /**
     * The limits to which an argument is clamped.
     *
     * @param ofSize whether they are for its absolute value, which only a divisor's may be
     */
    public record Guard(Interval limits, boolean ofSize) {
        /** Clamps nothing. */
        public static final Guard OPEN = new Guard(new Interval(-Double.MAX_VALUE, Double.MAX_VALUE), false);

        public Guard {
            if (!limits.isBounded()) {
                throw new IllegalArgumentException("a guard's limits are not in order");
            }
        }
    }
}
