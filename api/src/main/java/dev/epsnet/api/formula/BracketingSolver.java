package dev.epsnet.api.formula;

import dev.epsnet.api.number.Interval;
import java.util.function.DoubleUnaryOperator;

/**
 * Closes in on a change of sign in floating point, by Chandrupatla's method: inverse quadratic interpolation where three
 * points allow it, and bisection elsewhere. No proof rests on it.
 */
final class BracketingSolver {
    private static final int MAX_STEPS = 300;

    /** Near zero, where doubles crowd, it stops at this fraction of the range. */
    private static final double FINEST = 1e-30;

    private BracketingSolver() {}

    /** A few doubles across which the sign changes. It is empty if the ends have one sign, or a value is NaN. */
    static Interval solve(DoubleUnaryOperator function, Interval range) {
        double newest = range.low();
        double opposite = range.high();
        double atNewest = function.applyAsDouble(newest);
        double atOpposite = function.applyAsDouble(opposite);
        if (atNewest == 0 || atOpposite == 0) {
            return Interval.of(atNewest == 0 ? newest : opposite);
        }
        if (!(Math.signum(atNewest) * Math.signum(atOpposite) < 0)) {
            return Interval.EMPTY;
        }
        double fraction = 0.5;
        for (int step = 0; step < MAX_STEPS; step++) {
            double trial = between(newest, opposite).clamp(newest + fraction * (opposite - newest));
            double atTrial = function.applyAsDouble(trial);
            if (atTrial == 0 || Double.isNaN(atTrial)) {
                return atTrial == 0 ? Interval.of(trial) : Interval.EMPTY;
            }
            boolean crosses = (atTrial > 0) != (atNewest > 0);
            double dropped = crosses ? opposite : newest;
            double atDropped = crosses ? atOpposite : atNewest;
            opposite = crosses ? newest : opposite;
            atOpposite = crosses ? atNewest : atOpposite;
            newest = trial;
            atNewest = atTrial;
            double best = Math.abs(atNewest) < Math.abs(atOpposite) ? newest : opposite;
            double least = (Math.ulp(best) + FINEST * range.width()) / Math.abs(opposite - newest);
            if (least >= 0.5) {
                break;
            }
            double place = (newest - opposite) / (dropped - opposite);
            double height = (atNewest - atOpposite) / (atDropped - atOpposite);
            double towardOpposite = atNewest / (atOpposite - atNewest) * (atDropped / (atOpposite - atDropped));
            double towardDropped = atNewest / (atDropped - atNewest) * (atOpposite / (atDropped - atOpposite));
            fraction = height * height < place && (1 - height) * (1 - height) < 1 - place
                    ? towardOpposite + towardDropped * (dropped - newest) / (opposite - newest)
                    : 0.5;
            fraction = Math.max(least, Math.min(1 - least, fraction));
        }
        return between(newest, opposite);
    }

    private static Interval between(double first, double second) {
        return new Interval(Math.min(first, second), Math.max(first, second));
    }
}
