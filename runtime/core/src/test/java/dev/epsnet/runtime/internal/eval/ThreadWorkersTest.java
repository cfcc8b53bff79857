package dev.epsnet.runtime.internal.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.spi.Workers;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadWorkersTest {
    /** The helper's job ends only by hearing of the interruption, which comes while the caller works or waits. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void anInterruptionReachesAHelperInANestedJob(boolean callerWaits) {
        Workers workers = new ThreadWorkers(2);
        Thread caller = Thread.currentThread();
        Phaser bothBusy = new Phaser(2);
        AtomicInteger running = new AtomicInteger();
        assertThatThrownBy(() -> workers.forEach(2, job -> {
                    running.incrementAndGet();
                    bothBusy.arriveAndAwaitAdvance();
                    try {
                        if (Thread.currentThread() != caller) {
                            workers.forEach(1, inner -> interruptAndWork(caller, callerWaits));
                        } else if (!callerWaits) {
                            workForEver();
                        }
                    } finally {
                        running.decrementAndGet();
                    }
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(running).hasValue(0);
        AtomicInteger done = new AtomicInteger();
        workers.forEach(100, job -> done.incrementAndGet());
        assertThat(done).hasValue(100);
    }

    private static void interruptAndWork(Thread caller, boolean onceItWaits) {
        while (onceItWaits && !(LockSupport.getBlocker(caller) instanceof AbstractQueuedSynchronizer)) {
            Thread.onSpinWait();
        }
        caller.interrupt();
        workForEver();
    }

    private static void workForEver() {
        while (true) {
            Interruption.check();
        }
    }
}
