package dev.epsnet.api.spi;

import dev.epsnet.api.error.Interruption;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The threads that a computation may use. Results never depend on how many there are. */
public interface Workers {
    /** The calling thread alone. */
    Workers SERIAL = (count, job) -> IntStream.range(0, count).forEach(index -> {
        Interruption.check();
        job.accept(index);
    });

    /**
     * Runs the jobs 0 to {@code count - 1}. If some throw, the first of them is rethrown. No job outlives the call.
     *
     * @throws java.util.concurrent.CancellationException if the calling thread is interrupted, which a job learns on any
     *     thread from {@link Interruption#check}
     */
    void forEach(int count, IntConsumer job);

    /** The function's value for each item, in order. */
    default <A, B> List<B> map(List<A> items, Function<A, B> function) {
        AtomicReferenceArray<B> results = new AtomicReferenceArray<>(items.size());
        forEach(items.size(), i -> results.set(i, function.apply(items.get(i))));
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    /** How many jobs may run at once. It may decide how work is divided, but never a result. */
    default int threads() {
        return 1;
    }
}
