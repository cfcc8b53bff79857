package dev.epsnet.spark.fit;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.epsnet.approximators.fit.Spread;
import dev.epsnet.spark.io.Parcel;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/** Values on the executors. Nothing is kept: each is worked out again from the shuffle's files when it is needed. */
record ClusterSpread<T>(JavaRDD<T> values) implements Spread<T> {
    @Override
    public <R> Spread<R> map(Step<T, R> step) {
        return new ClusterSpread<>(values.map(step::apply));
    }

    @Override
    public <R extends Serializable> List<R> collect(Step<T, R> step) {
        return values
                .map(step::apply)
                .mapPartitions(results -> Iterators.singletonIterator(new Parcel<>(Lists.newArrayList(results))))
                .collect()
                .stream()
                .flatMap(parcel -> parcel.open().stream())
                .toList();
    }
}
