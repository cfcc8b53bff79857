package dev.epsnet.spark;

import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;
import org.apache.spark.util.TaskCompletionListener;

/** On request, fails the first task of every stage once, after it has done all its work. */
public final class FailingTasks implements SparkPlugin {
    private static final String REQUEST = "test.failsTasks";
    private static final AtomicInteger FAILURES = new AtomicInteger();

    /** Runs the work with such failures, and tells how many there were. */
    public static int during(Runnable work) {
        int before = FAILURES.get();
        LocalSpark.CONTEXT.setLocalProperty(REQUEST, "true");
        try {
            work.run();
        } finally {
            LocalSpark.CONTEXT.setLocalProperty(REQUEST, null);
        }
        return FAILURES.get() - before;
    }

    @Override
    public DriverPlugin driverPlugin() {
        return null;
    }

    @Override
    public ExecutorPlugin executorPlugin() {
        return new ExecutorPlugin() {
            @Override
            public void onTaskStart() {
                TaskContext task = TaskContext.get();
                if (task.getLocalProperty(REQUEST) != null && task.partitionId() == 0 && task.attemptNumber() == 0) {
                    TaskCompletionListener failure = done -> {
                        FAILURES.incrementAndGet();
                        throw new IllegalStateException("This task fails on purpose.");
                    };
                    task.addTaskCompletionListener(failure);
                }
            }
        };
    }
}
