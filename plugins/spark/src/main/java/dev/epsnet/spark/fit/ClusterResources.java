package dev.epsnet.spark.fit;

import dev.epsnet.spark.io.SerializedValue;
import java.io.Serializable;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;

/** What a fit keeps on the cluster, all of which goes when the fit ends. */
final class ClusterResources implements AutoCloseable {
    /** That is 32 MB, and a second or so of work. */
    private static final long NUMBERS_PER_TASK = 1 << 22;

    private final JavaSparkContext spark;
    private final Queue<Runnable> releases = new ConcurrentLinkedQueue<>();

    ClusterResources(JavaSparkContext spark) {
        this.spark = spark;
    }

    /** On disk, so that the executors' memory is left for the charts. */
    <T> JavaRDD<T> keep(JavaRDD<T> rows) {
        releases.add(() -> rows.unpersist(false));
        return rows.persist(StorageLevel.DISK_ONLY());
    }

    <T extends Serializable> Broadcast<SerializedValue<T>> broadcast(T value) {
        Broadcast<SerializedValue<T>> shared = spark.broadcast(new SerializedValue<>(value));
        releases.add(shared::destroy);
        return shared;
    }

    /** How many tasks should share that many numbers. Results never depend on it. */
    int tasks(long numbers) {
        return (int) Math.min(Integer.MAX_VALUE, Math.max(spark.defaultParallelism(), numbers / NUMBERS_PER_TASK));
    }

    @Override
    public void close() {
        if (!spark.sc().isStopped()) {
            releases.forEach(Runnable::run);
        }
    }
}
