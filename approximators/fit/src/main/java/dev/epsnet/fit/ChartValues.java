package dev.epsnet.fit;

import java.io.Serializable;
import java.util.List;
import java.util.function.Function;

/** A value for each of some charts. The values are large, so they stay wherever their rows are, and work goes to them. */
public interface ChartValues<T> {
    /** Work that can be sent to another machine, and that always gives the same result. */
    interface PortableFunction<A, B> extends Function<A, B>, Serializable {}

    /** The step's results, which stay where they are. They may be kept, or worked out again when needed. */
    <R> ChartValues<R> map(PortableFunction<T, R> step);

    /** The step's results, brought here in the charts' order. */
    <R extends Serializable> List<R> collect(PortableFunction<T, R> step);
}
