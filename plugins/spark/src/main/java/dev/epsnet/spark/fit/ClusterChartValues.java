package dev.epsnet.spark.fit;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.epsnet.fit.ChartValues;
import dev.epsnet.spark.io.SerializedValue;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/** Values on the executors. Nothing is kept: each is worked out again from the shuffle's files when it is needed. */
record ClusterChartValues<T>(JavaRDD<T> values) implements ChartValues<T> {
    @Override
    public <R> ChartValues<R> map(PortableFunction<T, R> step) {
        return new ClusterChartValues<>(values.map(step::apply));
    }

    @Override
    public <R extends Serializable> List<R> collect(PortableFunction<T, R> step) {
        return values
                .map(step::apply)
                .mapPartitions(
                        results -> Iterators.singletonIterator(new SerializedValue<>(Lists.newArrayList(results))))
                .collect()
                .stream()
                .flatMap(serialized -> serialized.open().stream())
                .toList();
    }
}
