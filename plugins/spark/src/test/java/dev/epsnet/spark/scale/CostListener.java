package dev.epsnet.spark.scale;

import com.sun.management.GarbageCollectionNotificationInfo;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** Prints what an application cost, as it ends. It needs Linux, and executors that are the driver's children. */
public final class CostListener extends SparkListener {
    private static final double MB = 1 << 20;

    private final List<String> heapPools = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .map(MemoryPoolMXBean::getName)
            .toList();
    private final AtomicLong mostHeapAfterCollection = new AtomicLong();
    private long shuffledBytes;
    private long failedTasks;

    public CostListener() {
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            ((NotificationEmitter) collector).addNotificationListener((news, none) -> collected(news), null, null);
        }
    }

    private void collected(Notification news) {
        var pools = GarbageCollectionNotificationInfo.from((CompositeData) news.getUserData())
                .getGcInfo()
                .getMemoryUsageAfterGc();
        mostHeapAfterCollection.accumulateAndGet(
                heapPools.stream().mapToLong(pool -> pools.get(pool).getUsed()).sum(), Math::max);
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd task) {
        if (task.taskInfo().successful()) {
            shuffledBytes += task.taskMetrics().shuffleWriteMetrics().bytesWritten();
        } else {
            failedTasks++;
        }
    }

    @Override
    public void onApplicationEnd(SparkListenerApplicationEnd end) {
        ProcessHandle driver = ProcessHandle.current();
        System.out.printf(
                "wall %.0f s; CPU %d s on the driver and %d s on the executors; load %.1f%n",
                ManagementFactory.getRuntimeMXBean().getUptime() / 1e3,
                cpuSeconds(Stream.of(driver)),
                cpuSeconds(driver.children()),
                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
        System.out.printf(
                "driver's heap %.0f MB, of which at most %.0f MB in use after a collection; peak resident size %.0f MB%n",
                Runtime.getRuntime().maxMemory() / MB, mostHeapAfterCollection.get() / MB, peakResidentBytes() / MB);
        System.out.printf("shuffled %.0f MB; %d tasks failed%n", shuffledBytes / MB, failedTasks);
    }

    private static long cpuSeconds(Stream<ProcessHandle> processes) {
        return processes
                .flatMap(process -> process.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus)
                .toSeconds();
    }

    private static double peakResidentBytes() {
        try {
            return Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToDouble(line -> 1024.0 * Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException unknown) {
            return Double.NaN;
        }
    }
}
