package dev.epsnet.api.error;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A refusal whose message is complete as it stands: it names the cause and the place. */
public abstract sealed class EpsnetException extends RuntimeException permits BadInputException, OutOfReachException {
    EpsnetException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
