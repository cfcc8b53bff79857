package dev.epsnet.runtime.internal.eval;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.spi.Workers;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** The calling thread and a few helpers. Jobs may start further jobs, since a caller never waits for a helper to begin. */
public final class ThreadWorkers implements Workers {
    private static final int IDLE_SECONDS = 5;

    /** A sleeping thread takes about this long to wake, so a shorter wait is spent awake. */
    private static final long SPIN_NANOSECONDS = 100_000;

    private final int helpers;
    private final ThreadPoolExecutor pool;

    public ThreadWorkers(int threads) {
        this.helpers = threads - 1;
        int size = Math.max(1, helpers);
        this.pool = new ThreadPoolExecutor(
                size, size, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
                    Thread thread = new Thread(work, "epsnet-worker");
                    thread.setDaemon(true);
                    return thread;
                });
        pool.allowCoreThreadTimeOut(true);
    }

    @Override
    public int threads() {
        return helpers + 1;
    }

    @Override
    public void forEach(int count, IntConsumer job) {
        JobBatch batch = new JobBatch(count, job);
        Runnable help = Interruption.delegated(batch, () -> batch.abandoned);
        for (int helper = 0; helper < Math.min(helpers, count - 1); helper++) {
            pool.execute(help);
        }
        batch.run();
        batch.await();
        Interruption.check();
        Map.Entry<Integer, Throwable> first = batch.failures.firstEntry();
        if (first != null) {
            Throwables.throwIfUnchecked(first.getValue());
            throw new IllegalStateException(first.getValue());
        }
    }

    /** Jobs are taken in order, so all before a failed one still run, and the first failure is always the same. */
    private static final class JobBatch implements Runnable {
        private final int count;
        private final IntConsumer job;
        private final AtomicInteger next = new AtomicInteger();
        private final CountDownLatch unfinished;
        private final ConcurrentSkipListMap<Integer, Throwable> failures = new ConcurrentSkipListMap<>();
        private volatile boolean abandoned;

        JobBatch(int count, IntConsumer job) {
            this.count = count;
            this.job = job;
            this.unfinished = new CountDownLatch(count);
        }

        /** An interrupted caller waits too, so that no job outlives the call. */
        void await() {
            long start = System.nanoTime();
            while (unfinished.getCount() > 0 && System.nanoTime() - start < SPIN_NANOSECONDS) {
                Thread.onSpinWait();
            }
            try {
                unfinished.await();
            } catch (InterruptedException interrupted) {
                abandoned = true;
                Uninterruptibles.awaitUninterruptibly(unfinished);
                Thread.currentThread().interrupt();
            }
        }

        @Override
        public void run() {
            for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
                try {
                    if (failures.lowerKey(index) == null) {
                        Interruption.check();
                        job.accept(index);
                    }
                } catch (RuntimeException | Error failure) {
                    failures.put(index, failure);
                } finally {
                    unfinished.countDown();
                }
            }
        }
    }
}
