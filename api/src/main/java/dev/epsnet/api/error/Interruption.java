package dev.epsnet.api.error;

import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Stops a computation whose thread is interrupted. Every loop that can run for long calls {@link #check}. What that
 * throws is no {@link EpsnetException}, so code that recovers from a refusal lets it pass.
 */
public final class Interruption {
    /** Set only while a thread works for another. */
    private static final ThreadLocal<@Nullable BooleanSupplier> OWNER = new ThreadLocal<>();

    private Interruption() {}

    /**
     * Is cheap enough for inner loops, and leaves the interrupt flag as it is.
     *
     * @throws CancellationException if this thread, or the one that it works for, is interrupted
     */
    public static void check() {
        BooleanSupplier owner = OWNER.get();
        if (owner == null ? Thread.currentThread().isInterrupted() : owner.getAsBoolean()) {
            throw new CancellationException("The thread was interrupted.");
        }
    }

    /**
     * The work, for another thread to do on behalf of this one.
     *
     * @param abandoned stops the work too. A thread's flag is clear while it waits, so it says this way that it was set
     */
    public static Runnable delegated(Runnable work, BooleanSupplier abandoned) {
        BooleanSupplier owner = Objects.requireNonNullElse(OWNER.get(), Thread.currentThread()::isInterrupted);
        return () -> {
            BooleanSupplier before = OWNER.get();
            OWNER.set(() -> owner.getAsBoolean() || abandoned.getAsBoolean());
            try {
                work.run();
            } finally {
                OWNER.set(before);
            }
        };
    }
}
