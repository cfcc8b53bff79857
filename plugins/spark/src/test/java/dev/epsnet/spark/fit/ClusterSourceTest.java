package dev.epsnet.spark.fit;

import static dev.epsnet.spark.LocalSpark.CONTEXT;
import static dev.epsnet.spark.LocalSpark.waves;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.fit.ChartNeighbourhood;
import dev.epsnet.fit.FitTable;
import dev.epsnet.fit.LabelledRows;
import dev.epsnet.fit.ValidationFold;
import dev.epsnet.spark.rows.RowOutcome;
import dev.epsnet.spark.rows.TrainingTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Which rows are grouped, held out and drawn, on tables that are awkward. */
class ClusterSourceTest {
    private static final RowHashes HASHES = new RowHashes(0);

    private final ClusterResources resources = new ClusterResources(CONTEXT);
    private final SplittableRandom random = new SplittableRandom(1);

    @AfterEach
    void release() {
        resources.close();
    }

    @Test
    void nearDuplicatesFromDifferentPartitionsAreHeldOutTogether() {
        // The first input takes two values, so within a cell it varies by its noise alone.
        List<double[]> originals = IntStream.range(0, 6000)
                .mapToObj(row -> new double[] {row % 2, random.nextDouble(), random.nextDouble(), row})
                .toList();
        List<double[]> tripled = Stream.of(originals, originals, originals)
                .flatMap(List::stream)
                .map(row -> new double[] {jittered(row[0]), jittered(row[1]), jittered(row[2]), row[3]})
                .toList();
        ClusterSource source = source(table(tripled, false), ClusterFit.MOST_ROWS);
        assertThat(source.groups()).isBetween(5400, 6010);
        ValidationFold fold = source.folds("y", 0).get(0);
        assertThat(fold.held().size())
                .isBetween(1800, 2200)
                .isEqualTo(tripled.size() - fold.training().size());
        double[][] training = fold.training().sample(FitTable.SAMPLE_ROWS).points();
        assertThat(Arrays.stream(fold.held().points())
                        .filter(held -> Arrays.stream(training).anyMatch(point -> areClose(point, held)))
                        .count())
                .isLessThan(10);
    }

    private double jittered(double value) {
        return value + 1e-6 * random.nextGaussian();
    }

    private static boolean areClose(double[] one, double[] other) {
        return Math.abs(one[1] - other[1]) < 2e-5 && Math.abs(one[2] - other[2]) < 2e-5;
    }

    @Test
    void largeGroupsTakeTurnsAndGiveTheDriverABoundedSample() {
        List<double[]> rows = IntStream.range(0, 36_000)
                .mapToObj(row -> new double[] {row % 2 == 0 ? 0 : row / 2 % 3, random.nextDouble(), 0})
                .toList();
        ClusterSource source = source(table(rows, true), ClusterFit.MOST_ROWS);
        assertThat(source.groups()).isEqualTo(3);
        List<ValidationFold> folds = source.folds("y", 0);
        assertThat(folds.stream().map(fold -> fold.training().size()))
                .containsExactlyInAnyOrder(12_000, 30_000, 30_000);
        for (ValidationFold fold : folds) {
            assertThat(fold.held().size()).isEqualTo(3333);
            assertThat(sites(fold.held())).hasSize(1);
            assertThat(sites(fold.training().sample(500))).hasSize(2).doesNotContainAnyElementsOf(sites(fold.held()));
        }
    }

    @Test
    void identicalRowsAreOneGroupButAreDrawnOneByOne() {
        List<double[]> rows = new ArrayList<>(Collections.nCopies(45_000, new double[] {7, 0.5, 0}));
        rows.addAll(waves(5000, 0, 1));
        ClusterSource whole = source(table(rows, false), ClusterFit.MOST_ROWS);
        assertThat(whole.rows()).isEqualTo(50_000);
        assertThat(whole.groups()).isBetween(4500, 5001);
        assertThat(whole.table("y").sample(Integer.MAX_VALUE).size()).isEqualTo(FitTable.SAMPLE_ROWS);
        ClusterSource drawn = source(table(rows, false), 2000);
        assertThat(drawn.rows()).isBetween(1850, 2150);
        assertThat(Arrays.stream(drawn.table("y").sample(1000).points())
                        .filter(point -> point[0] == 7)
                        .count())
                .isBetween(860L, 940L);
    }

    @Test
    void rowsOfAFewDistinctInputsCountSingly() {
        List<double[]> rows = IntStream.range(0, 600)
                .mapToObj(row -> new double[] {row % 3, 0, 1})
                .toList();
        assertThat(source(table(rows, false), ClusterFit.MOST_ROWS).groups()).isEqualTo(600);
    }

    @Test
    void aChartThatIsSentTooManyRowsKeepsThoseWithTheLowestKeys() {
        int rows = 5 * ChartNeighbourhood.MAX_ROWS;
        var shares = IntStream.range(0, 50).mapToObj(share -> new Tuple2<>(share / 49, rowSample(share, 50, rows)));
        List<RowSample> gathered = new ArrayList<>();
        new ChartRowGatherer(shares.iterator()).forEachRemaining(gathered::add);
        assertThat(Arrays.stream(gathered.get(0).rows().points())
                        .mapToLong(point -> (long) point[0])
                        .toArray())
                .isEqualTo(IntStream.range(0, rows)
                        .filter(key -> key % 50 != 49)
                        .limit(ChartNeighbourhood.MAX_ROWS)
                        .asLongStream()
                        .toArray());
        assertThat(gathered.get(1).size()).isEqualTo(rows / 50);
    }

    /** Every so many keys, each of which is its row's point too. */
    private static RowSample rowSample(int first, int step, int end) {
        long[] keys = IntStream.iterate(first, key -> key < end, key -> key + step)
                .asLongStream()
                .toArray();
        double[][] points =
                Arrays.stream(keys).mapToObj(key -> new double[] {(double) key}).toArray(double[][]::new);
        return new RowSample(new LabelledRows(points, new double[keys.length], new int[keys.length]), keys);
    }

    @Test
    void valuesTooLargeToSquareAreRefused() {
        assertThatThrownBy(() -> TableSummary.of(table(List.of(new double[] {0, -1e200, 0}), false), HASHES))
                .hasMessageStartingWith("'x1' has a value of size 1e200.");
    }

    private static Set<Double> sites(LabelledRows rows) {
        return Arrays.stream(rows.points()).map(point -> point[0]).collect(toSet());
    }

    /** If it is grouped, then by its first input. */
    private static TrainingTable table(List<double[]> rows, boolean isGrouped) {
        return new TrainingTable(
                IntStream.range(0, rows.get(0).length - 1)
                        .mapToObj(input -> "x" + input)
                        .toList(),
                List.of("y"),
                isGrouped,
                CONTEXT.parallelize(rows, 3)
                        .map(row -> new RowOutcome.TrainingRow(row, isGrouped ? (long) row[0] : 0)));
    }

    private ClusterSource source(TrainingTable table, long mostRows) {
        TableSummary summary = TableSummary.of(table, HASHES);
        return new ClusterSource(
                table,
                summary.inputRanges(),
                RowGrouping.blocks(table, summary, mostRows, HASHES, resources, Workers.SERIAL),
                resources,
                Workers.SERIAL);
    }
}
