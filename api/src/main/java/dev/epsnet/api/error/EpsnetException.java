package dev.epsnet.api.error;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A refusal whose message is complete as it stands: it names the cause and the place. */
public abstract sealed class EpsnetException extends RuntimeException permits BadInputException, OutOfReachException {
    private static final int LONGEST_MESSAGE = 1_500;

    EpsnetException(String message, @Nullable Throwable cause) {
        super(printable(message), cause);
    }

    /** A message repeats names from users' files, which may be of any length and hold a terminal's control codes. */
    private static String printable(String message) {
        String shown = message.length() > LONGEST_MESSAGE
                ? message.substring(0, LONGEST_MESSAGE / 2) + " ... "
                        + message.substring(message.length() - LONGEST_MESSAGE / 2)
                : message;
        return Arrays.stream(shown.split("\n", -1)).map(Wording::printable).collect(Collectors.joining("\n"));
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
