package dev.epsnet.api;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import java.util.List;
import java.util.Map;

/** The error allowed in one output: {@code amount} itself, or that fraction of the true value's size. */
public record Tolerance(double amount, boolean relative) {
    public Tolerance {
        if (!(amount > 0 && Double.isFinite(amount))) {
            throw new BadInputException("epsilon must be a positive number, not " + Wording.number(amount) + ".");
        }
    }

    public static Tolerance absolute(double amount) {
        return new Tolerance(amount, false);
    }

    public static Tolerance relative(double fraction) {
        return new Tolerance(fraction, true);
    }

    static Tolerance from(Spec spec) {
        if (!spec.isMap()) {
            return absolute(spec.number());
        }
        spec.requireKeysAmong(List.of("relative"));
        return relative(spec.get("relative").number());
    }

    /** What an error is measured against where the true value is {@code value}. */
    public double unit(double value) {
        return relative ? Math.abs(value) : 1;
    }

    /** The absolute error allowed where the true value is {@code value}. */
    public double at(double value) {
        return amount * unit(value);
    }

    public Tolerance times(double factor) {
        return new Tolerance(amount * factor, relative);
    }

    Object tree() {
        return relative ? Map.of("relative", amount) : amount;
    }
}
