package dev.epsnet.api;

import dev.epsnet.api.error.Wording;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What is known about a model's error. It bounds values, not slopes.
 *
 * @param bounds one for each output
 * @param distance how far each input may lie from a point of the domain and still be covered: the output is then
 *     compared with the target at that point
 * @param assumptions what the claim takes on trust, in words
 * @param bands the thin places beside the target's jumps that it does not cover, in words
 */
public record Certificate(
        Kind kind, List<Bound> bounds, double distance, List<String> assumptions, List<String> bands) {
    public Certificate {
        bounds = List.copyOf(bounds);
        assumptions = List.copyOf(assumptions);
        bands = List.copyOf(bands);
    }

    /** A certificate that leaves nothing out. */
    public Certificate(Kind kind, List<Bound> bounds, double distance, List<String> assumptions) {
        this(kind, bounds, distance, assumptions, List.of());
    }

    /** The largest bound of any output. */
    public double bound() {
        return bounds.stream().mapToDouble(Bound::value).max().orElseThrow();
    }

    /** What a bound means. */
    public enum Kind {
        /** No point of the domain has a larger error, rounding included. */
        PROVED,
        /** The same, provided that the stated assumptions about the target hold. */
        CONDITIONAL,
        /** The largest error that a search on fresh points found. It is no guarantee. */
        SAMPLED,
        /** From data: a new row's error is within it with a stated probability. */
        STATISTICAL;

        /** The name in files and on the command line. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        public static Kind labelled(String label) {
            return Wording.chosen("certificate", label, values(), Kind::label);
        }
    }

    /**
     * The bound for one output.
     *
     * @param relative whether it is a fraction of the true value's size
     * @param parts how it divides among its causes, by name, where it is tightest; none if that is not known
     */
    public record Bound(double value, boolean relative, Map<String, Double> parts) {
        public Bound {
            parts = Collections.unmodifiableMap(new LinkedHashMap<>(parts));
        }
    }
}
