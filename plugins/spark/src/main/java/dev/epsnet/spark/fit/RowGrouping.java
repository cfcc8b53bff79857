package dev.epsnet.spark.fit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.spark.io.SerializedValue;
import dev.epsnet.spark.rows.RowOutcome;
import dev.epsnet.spark.rows.TrainingTable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Sorts a table so that the rows of each group lie together, and cuts it into blocks. The blocks depend only on which
 * rows the table holds. Spark's sort spills to disk, so a task holds one block however large a cell or a group is.
 *
 * @param drawn the fraction of the rows that is kept
 */
record RowGrouping(
        int inputs,
        boolean isLabelled,
        int cellCount,
        Broadcast<SerializedValue<InputCells>> cells,
        double drawn,
        RowHashes hashes)
        implements Serializable {
    private static final int NUMBERS_PER_BLOCK = 1 << 20;
    private static final int MOST_BLOCK_ROWS = 16_384;
    private static final int LEAST_BLOCK_ROWS = 256;

    /** Each row is compared with every cell's centre. */
    private static final int MOST_CELLS = 1024;

    private static final int ROWS_PER_SEARCH = 256;

    /** The table in blocks, of which at most about that many rows are kept. */
    static JavaRDD<RowBlock> blocks(
            TrainingTable table,
            TableSummary summary,
            long mostRows,
            RowHashes hashes,
            ClusterResources resources,
            Workers workers) {
        int inputs = table.inputs().size();
        // Cells are half a block on average, so that few are cut.
        int count = (int) Math.min(MOST_CELLS, 1 + 2 * summary.rows() / blockRows(inputs));
        RowGrouping grouping = new RowGrouping(
                inputs,
                table.isGrouped(),
                count,
                resources.broadcast(new InputCells(summary.landmarks(), count, workers)),
                (double) mostRows / summary.rows(),
                hashes);
        int partitions = Math.min(count, resources.tasks(summary.rows() * inputs));
        return table.valid()
                .mapPartitionsToPair(grouping::placed)
                .repartitionAndSortWithinPartitions(
                        new FunctionPartitioner(partitions, place -> ((RowSortKey) place).cell % partitions))
                .mapPartitions(sorted -> grouping.new BlockCutter(sorted));
    }

    private static int blockRows(int inputs) {
        return Math.max(LEAST_BLOCK_ROWS, Math.min(MOST_BLOCK_ROWS, NUMBERS_PER_BLOCK / inputs));
    }

    private Iterator<Tuple2<RowSortKey, double[]>> placed(Iterator<RowOutcome.TrainingRow> rows) {
        return Iterators.concat(Iterators.transform(
                Iterators.partition(rows, ROWS_PER_SEARCH),
                some -> (isLabelled ? byLabel(some) : byCell(some)).iterator()));
    }

    private Stream<Tuple2<RowSortKey, double[]>> byLabel(List<RowOutcome.TrainingRow> rows) {
        return rows.stream().map(row -> {
            long group = hashes.of(row.group(), 0);
            return new Tuple2<>(new RowSortKey(Math.floorMod(group, cellCount), group, hashes.of(row)), row.numbers());
        });
    }

    private Stream<Tuple2<RowSortKey, double[]>> byCell(List<RowOutcome.TrainingRow> rows) {
        InputCells space = cells.value().open();
        double[][] numbers = rows.stream().map(RowOutcome.TrainingRow::numbers).toArray(double[][]::new);
        int[] cell = space.of(numbers);
        return IntStream.range(0, numbers.length)
                .mapToObj(row -> new Tuple2<>(
                        new RowSortKey(cell[row], space.position(numbers[row]), hashes.of(rows.get(row))),
                        numbers[row]));
    }

    /** A sorted row, and which copy of its content it is. */
    private record RowCopy(RowSortKey sortKey, double[] numbers, long number) {}

    /** Cuts one sorted partition. */
    private final class BlockCutter extends AbstractIterator<RowBlock> {
        private final PeekingIterator<RowCopy> rows;
        private @Nullable RowCopy lastRead;

        /** The row that ended the last block, and its group, which may go on in this one. */
        private @Nullable RowSortKey lastPlace;

        private long lastGroup = -1;

        BlockCutter(Iterator<Tuple2<RowSortKey, double[]>> sorted) {
            this.rows = Iterators.peekingIterator(Iterators.filter(
                    Iterators.transform(sorted, row -> numbered(row._1(), row._2())),
                    row -> hashes.of(row.sortKey.content, -1 - row.number) <= RowHashes.limit(drawn)));
        }

        private RowCopy numbered(RowSortKey sortKey, double[] numbers) {
            long number = lastRead != null && lastRead.sortKey.compareTo(sortKey) == 0 ? lastRead.number + 1 : 0;
            lastRead = new RowCopy(sortKey, numbers, number);
            return lastRead;
        }

        @Override
        protected @Nullable RowBlock computeNext() {
            if (!rows.hasNext()) {
                return endOfData();
            }
            int cell = nextCell();
            List<RowCopy> taken = new ArrayList<>();
            while (taken.size() < blockRows(inputs) && rows.hasNext() && nextCell() == cell) {
                taken.add(rows.next());
            }
            return block(taken);
        }

        private int nextCell() {
            return requireNonNull(rows.peek()).sortKey.cell;
        }

        private RowBlock block(List<RowCopy> taken) {
            double[][] points = taken.stream()
                    .map(row -> Arrays.copyOf(row.numbers, inputs))
                    .toArray(double[][]::new);
            double[][] values = IntStream.range(inputs, taken.get(0).numbers.length)
                    .mapToObj(column -> taken.stream()
                            .mapToDouble(row -> row.numbers[column])
                            .toArray())
                    .toArray(double[][]::new);
            long[] keys = taken.stream()
                    .mapToLong(row -> hashes.of(row.sortKey.content, row.number))
                    .toArray();
            long[] groups = isLabelled
                    ? taken.stream().mapToLong(row -> row.sortKey.position).toArray()
                    : replicates(points, taken.get(0).sortKey);
            long[] newGroups = Arrays.stream(groups)
                    .filter(group -> group != lastGroup)
                    .distinct()
                    .toArray();
            lastPlace = taken.get(taken.size() - 1).sortKey;
            lastGroup = groups[groups.length - 1];
            return new RowBlock(points, values, keys, groups, newGroups);
        }

        private long[] replicates(double[][] points, RowSortKey start) {
            boolean continues = lastPlace != null && lastPlace.position == start.position;
            return Arrays.stream(cells.value().open().replicates(points))
                    .mapToLong(first -> first == 0 && continues ? lastGroup : hashes.of(points[first], 0))
                    .toArray();
        }
    }
}
