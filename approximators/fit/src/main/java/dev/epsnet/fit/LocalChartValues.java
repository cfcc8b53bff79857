package dev.epsnet.fit;

import dev.epsnet.api.spi.Workers;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Values on this machine. What is mapped is kept. */
record LocalChartValues<T>(int size, IntFunction<T> value, Workers workers) implements ChartValues<T> {
    @Override
    public <R> ChartValues<R> map(PortableFunction<T, R> step) {
        return new LocalChartValues<>(size, results(step)::get, workers);
    }

    @Override
    public <R extends Serializable> List<R> collect(PortableFunction<T, R> step) {
        return results(step);
    }

    private <R> List<R> results(PortableFunction<T, R> step) {
        return workers.map(IntStream.range(0, size).boxed().toList(), place -> step.apply(value.apply(place)));
    }
}
