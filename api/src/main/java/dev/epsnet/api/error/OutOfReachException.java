package dev.epsnet.api.error;

/** The input is valid, but what it asks for cannot be met within a limit. */
public final class OutOfReachException extends EpsnetException {
    public OutOfReachException(String message) {
        super(message, null);
    }

    public OutOfReachException(String message, Throwable cause) {
        super(message, cause);
    }
}
