package dev.epsnet.proof.bounds;

import static java.util.Objects.requireNonNull;

/** A step of a proof did not go through. The message is a clause that says which. */
public final class UnprovedException extends RuntimeException {
    public UnprovedException(String reason) {
        super(reason);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
