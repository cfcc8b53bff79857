package dev.epsnet.approximators.fit;

import dev.epsnet.api.spi.Workers;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Values on this machine. What is mapped is kept. */
record LocalSpread<T>(int size, IntFunction<T> value, Workers workers) implements Spread<T> {
    @Override
    public <R> Spread<R> map(Step<T, R> step) {
        return new LocalSpread<>(size, results(step)::get, workers);
    }

    @Override
    public <R extends Serializable> List<R> collect(Step<T, R> step) {
        return results(step);
    }

    private <R> List<R> results(Step<T, R> step) {
        return workers.map(IntStream.range(0, size).boxed().toList(), place -> step.apply(value.apply(place)));
    }
}
