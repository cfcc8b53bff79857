package dev.epsnet.spark.fit;

import java.io.Serializable;
import java.util.function.ToIntFunction;
import org.apache.spark.Partitioner;

/** Sends each key to the partition that a function names. */
final class FunctionPartitioner extends Partitioner {
    private static final long serialVersionUID = 1;

    interface PartitionFunction extends ToIntFunction<Object>, Serializable {}

    private final int partitions;
    private final PartitionFunction route;

    FunctionPartitioner(int partitions, PartitionFunction route) {
        this.partitions = partitions;
        this.route = route;
    }

    @Override
    public int numPartitions() {
        return partitions;
    }

    @Override
    public int getPartition(Object key) {
        return route.applyAsInt(key);
    }
}
