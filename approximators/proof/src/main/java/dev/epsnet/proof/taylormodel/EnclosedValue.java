package dev.epsnet.proof.taylormodel;

import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A value enclosed twice: by a Taylor model, which is tight on small cells, and by a plain interval, which is exact at
 * the edge of a function's domain and still useful where a function is not smooth.
 */
public record EnclosedValue(TaylorModel model, Interval range) {
    public static EnclosedValue of(TaylorModel model) {
        return new EnclosedValue(model, model.range());
    }

    /** The value divided by a power of two. */
    EnclosedValue over(double scale) {
        return new EnclosedValue(model.times(1 / scale), range.times(1 / scale));
    }

    /** Each variable of the space, running over its side of the box. */
    public static List<EnclosedValue> variables(TaylorSpace space, List<Interval> box) {
        return IntStream.range(0, box.size())
                .mapToObj(axis -> new EnclosedValue(space.variable(axis, box.get(axis)), box.get(axis)))
                .toList();
    }
}
