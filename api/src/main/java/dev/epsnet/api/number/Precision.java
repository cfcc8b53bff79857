package dev.epsnet.api.number;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A floating-point format in which a network holds its weights and does its sums. */
public enum Precision {
    FLOAT64(Double.BYTES),
    FLOAT32(Float.BYTES);

    private final int bytes;

    Precision(int bytes) {
        this.bytes = bytes;
    }

    /** The size of one number. */
    public int bytes() {
        return bytes;
    }

    /** The nearest number of this format. */
    public double round(double value) {
        return this == FLOAT32 ? (float) value : value;
    }

    /**
     * Bounds the error of that many rounded operations on terms whose absolute values sum to {@code magnitude}. In
     * float32 it covers flushing to zero, and is infinite where a result could overflow.
     */
    public double error(long operations, double magnitude) {
        if (this == FLOAT64) {
            return Rounding.error(operations, magnitude);
        }
        double relative = 0x1p-24 * (double) operations;
        return relative < 0.5 && magnitude < Float.MAX_VALUE / 4
                ? Rounding.inflate(relative / (1 - relative) * magnitude + (double) operations * Float.MIN_NORMAL)
                : Double.POSITIVE_INFINITY;
    }

    /** The name in files and on the command line. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Precision labelled(String label) {
        List<String> labels = Arrays.stream(values()).map(Precision::label).toList();
        if (!labels.contains(label)) {
            throw new BadInputException(
                    "Unknown precision " + Wording.quote(label) + ". Choose from: " + Wording.list(labels) + ".");
        }
        return values()[labels.indexOf(label)];
    }
}
