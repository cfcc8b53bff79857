package dev.epsnet.spark;

import static dev.epsnet.spark.LocalSpark.CONTEXT;
import static dev.epsnet.spark.LocalSpark.EPSNET;
import static dev.epsnet.spark.LocalSpark.bytes;
import static dev.epsnet.spark.LocalSpark.error;
import static dev.epsnet.spark.LocalSpark.frame;
import static dev.epsnet.spark.LocalSpark.labels;
import static dev.epsnet.spark.LocalSpark.misses;
import static dev.epsnet.spark.LocalSpark.points;
import static dev.epsnet.spark.LocalSpark.waves;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.Model;
import dev.epsnet.api.Training;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fits a table that is too large for the driver to take whole. */
class DistributedFitTest {
    private static final double NOISE = 0.05;
    private static final List<double[]> ROWS = waves(15_000, NOISE, 1);
    private static final List<double[]> FRESH = waves(5000, NOISE, 2);

    private static Model ofOnePartition;
    private static double errorOfOneMachine;

    @TempDir
    Path folder;

    @BeforeAll
    static void fit() {
        ofOnePartition = new EpsnetRegressor().fit(frame(ROWS, 1)).model();
        errorOfOneMachine =
                error(EPSNET.fit(Dataset.of(List.of("a", "b"), points(ROWS)).target("y", labels(ROWS))), FRESH);
    }

    @Test
    void onePartitionIsAsGoodAsOneMachine() {
        assertThat(error(ofOnePartition, FRESH)).isCloseTo(errorOfOneMachine, withinPercentage(5));
        // Against the truth, with no noise to hide behind.
        assertThat(error(ofOnePartition, waves(2000, 0, 3))).isLessThan(NOISE / 4);
    }

    @Test
    void twoPartitionsGiveTheSameFileThoughATaskOfEveryStageFailsOnce() {
        AtomicReference<Model> model = new AtomicReference<>();
        int failures = FailingTasks.during(
                () -> model.set(new EpsnetRegressor().fit(frame(ROWS, 2)).model()));
        assertThat(failures).isGreaterThan(20);
        assertSame(model.get());
    }

    @Test
    void sevenPartitionsGiveTheSameFileThoughShuffledSkewedAndEmpty() {
        List<double[]> shuffled = new ArrayList<>(ROWS);
        Collections.shuffle(shuffled, new Random(0));
        var skewed = frame(shuffled.subList(0, 2), 5)
                .union(frame(shuffled.subList(2, shuffled.size()), 1))
                .union(frame(List.of(), 1));
        assertThat(skewed.javaRDD().glom().map(List::size).collect()).hasSize(7).contains(0, 1, 14_998);
        assertSame(new EpsnetRegressor().fit(skewed).model());
    }

    private void assertSame(Model model) {
        assertThat(error(model, FRESH)).isCloseTo(errorOfOneMachine, withinPercentage(5));
        assertThat(bytes(model, folder)).isEqualTo(bytes(ofOnePartition, folder));
    }

    @Test
    void theCertificateHoldsOnFreshRowsAndSaysWhichRowsItRestsOn() {
        double bound = ofOnePartition.certificate().bound();
        assertThat(Arrays.stream(misses(ofOnePartition, FRESH))
                                .filter(miss -> miss <= bound)
                                .count()
                        / 5000.0)
                .isBetween(0.88, 0.92);
        Training training = ofOnePartition.training().orElseThrow();
        assertThat(training.rows()).isEqualTo(ROWS.size());
        assertThat(training.heldOutRows()).isBetween(1900, 2100);
        assertThat(training.refitted()).isTrue();
        assertThat(ofOnePartition.recipe().details().get("spark").entries())
                .containsKeys("tableRows", "mostRowsPerChart", "mostRowsForBaselinesAndDomain");
        assertThat(EPSNET.verify(ofOnePartition).certificate()).isEqualTo(ofOnePartition.certificate());
    }

    @Test
    void nothingIsLeftOnTheCluster() {
        assertThat(CONTEXT.getPersistentRDDs()).isEmpty();
    }
}
