package dev.epsnet.api.error;

/** The input is wrong, and no amount of work would make it right. */
public final class BadInputException extends EpsnetException {
    public BadInputException(String message) {
        super(message, null);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
