package dev.epsnet.spark;

import java.util.Arrays;
import java.util.Locale;

/** The values of {@link EpsnetParams#handleInvalid}. */
enum InvalidRowPolicy {
    ERROR,
    SKIP,
    KEEP;

    static final String ADVICE = "Set handleInvalid to 'skip' or 'keep' to go on past such rows.";

    static String[] words() {
        return Arrays.stream(values()).map(InvalidRowPolicy::word).toArray(String[]::new);
    }

    static InvalidRowPolicy of(EpsnetParams stage) {
        return valueOf(stage.getHandleInvalid().toUpperCase(Locale.ROOT));
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
