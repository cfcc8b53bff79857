package dev.epsnet.cli;

import dev.epsnet.api.spi.Workers;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Works on one batch while the one before is written and the one after is read. It never holds more than those three.
 *
 * @param <A> a batch as it is read
 * @param <B> a batch as it is written
 */
final class BatchPipeline<A, B> {
    private Optional<A> read;
    private Optional<B> done = Optional.empty();

    private BatchPipeline(Optional<A> first) {
        this.read = first;
    }

    /** Each stage sees the batches in order, one at a time, though not always on the same thread. */
    static <A, B> void run(Workers workers, Supplier<Optional<A>> reader, Function<A, B> work, Consumer<B> writer) {
        BatchPipeline<A, B> line = new BatchPipeline<>(reader.get());
        while (line.read.isPresent() || line.done.isPresent()) {
            Optional<A> toWork = line.read;
            Optional<B> toWrite = line.done;
            // The work comes first, so that the caller takes it and can share it with each helper that falls idle.
            List<Runnable> stages = List.of(
                    () -> line.done = toWork.map(work),
                    () -> line.read = toWork.flatMap(more -> reader.get()),
                    () -> toWrite.ifPresent(writer));
            workers.forEach(stages.size(), stage -> stages.get(stage).run());
        }
    }
}
