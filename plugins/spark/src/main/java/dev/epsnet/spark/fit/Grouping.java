package dev.epsnet.spark.fit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.spark.io.Parcel;
import dev.epsnet.spark.rows.Entry;
import dev.epsnet.spark.rows.Examples;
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
record Grouping(
        int inputs, boolean isLabelled, int cellCount, Broadcast<Parcel<Cells>> cells, double drawn, Hashes hashes)
        implements Serializable {
    private static final int NUMBERS_PER_BLOCK = 1 << 20;
    private static final int MOST_BLOCK_ROWS = 16_384;
    private static final int LEAST_BLOCK_ROWS = 256;

    /** Each row is compared with every cell's centre. */
    private static final int MOST_CELLS = 1024;

    private static final int ROWS_PER_SEARCH = 256;

    /** The table in blocks, of which at most about that many rows are kept. */
    static JavaRDD<Block> blocks(
            Examples table, Census census, long mostRows, Hashes hashes, Scratch scratch, Workers workers) {
        int inputs = table.inputs().size();
        // Cells are half a block on average, so that few are cut.
        int count = (int) Math.min(MOST_CELLS, 1 + 2 * census.rows() / blockRows(inputs));
        Grouping grouping = new Grouping(
                inputs,
                table.isGrouped(),
                count,
                scratch.broadcast(new Cells(census.landmarks(), count, workers)),
                (double) mostRows / census.rows(),
                hashes);
        int partitions = Math.min(count, scratch.tasks(census.rows() * inputs));
        return table.valid()
                .mapPartitionsToPair(grouping::placed)
                .repartitionAndSortWithinPartitions(new Router(partitions, place -> ((Place) place).cell % partitions))
                .mapPartitions(sorted -> grouping.new Cutter(sorted));
    }

    private static int blockRows(int inputs) {
        return Math.max(LEAST_BLOCK_ROWS, Math.min(MOST_BLOCK_ROWS, NUMBERS_PER_BLOCK / inputs));
    }

    private Iterator<Tuple2<Place, double[]>> placed(Iterator<Entry.Example> rows) {
        return Iterators.concat(Iterators.transform(
                Iterators.partition(rows, ROWS_PER_SEARCH),
                some -> (isLabelled ? byLabel(some) : byCell(some)).iterator()));
    }

    private Stream<Tuple2<Place, double[]>> byLabel(List<Entry.Example> rows) {
        return rows.stream().map(row -> {
            long group = hashes.of(row.group(), 0);
            return new Tuple2<>(new Place(Math.floorMod(group, cellCount), group, hashes.of(row)), row.numbers());
        });
    }

    private Stream<Tuple2<Place, double[]>> byCell(List<Entry.Example> rows) {
        Cells space = cells.value().open();
        double[][] numbers = rows.stream().map(Entry.Example::numbers).toArray(double[][]::new);
        int[] cell = space.of(numbers);
        return IntStream.range(0, numbers.length)
                .mapToObj(row -> new Tuple2<>(
                        new Place(cell[row], space.position(numbers[row]), hashes.of(rows.get(row))), numbers[row]));
    }

    /** A sorted row, and which copy of its content it is. */
    private record Copy(Place place, double[] numbers, long number) {}

    /** Cuts one sorted partition. */
    private final class Cutter extends AbstractIterator<Block> {
        private final PeekingIterator<Copy> rows;
        private @Nullable Copy lastRead;

        /** The row that ended the last block, and its group, which may go on in this one. */
        private @Nullable Place lastPlace;

        private long lastGroup = -1;

        Cutter(Iterator<Tuple2<Place, double[]>> sorted) {
            this.rows = Iterators.peekingIterator(Iterators.filter(
                    Iterators.transform(sorted, row -> numbered(row._1(), row._2())),
                    row -> hashes.of(row.place.content, -1 - row.number) <= Hashes.limit(drawn)));
        }

        private Copy numbered(Place place, double[] numbers) {
            long number = lastRead != null && lastRead.place.compareTo(place) == 0 ? lastRead.number + 1 : 0;
            lastRead = new Copy(place, numbers, number);
            return lastRead;
        }

        @Override
        protected @Nullable Block computeNext() {
            if (!rows.hasNext()) {
                return endOfData();
            }
            int cell = nextCell();
            List<Copy> taken = new ArrayList<>();
            while (taken.size() < blockRows(inputs) && rows.hasNext() && nextCell() == cell) {
                taken.add(rows.next());
            }
            return block(taken);
        }

        private int nextCell() {
            return requireNonNull(rows.peek()).place.cell;
        }

        private Block block(List<Copy> taken) {
            double[][] points = taken.stream()
                    .map(row -> Arrays.copyOf(row.numbers, inputs))
                    .toArray(double[][]::new);
            double[][] values = IntStream.range(inputs, taken.get(0).numbers.length)
                    .mapToObj(column -> taken.stream()
                            .mapToDouble(row -> row.numbers[column])
                            .toArray())
                    .toArray(double[][]::new);
            long[] keys = taken.stream()
                    .mapToLong(row -> hashes.of(row.place.content, row.number))
                    .toArray();
            long[] groups = isLabelled
                    ? taken.stream().mapToLong(row -> row.place.position).toArray()
                    : replicates(points, taken.get(0).place);
            long[] newGroups = Arrays.stream(groups)
                    .filter(group -> group != lastGroup)
                    .distinct()
                    .toArray();
            lastPlace = taken.get(taken.size() - 1).place;
            lastGroup = groups[groups.length - 1];
            return new Block(points, values, keys, groups, newGroups);
        }

        private long[] replicates(double[][] points, Place start) {
            boolean continues = lastPlace != null && lastPlace.position == start.position;
            return Arrays.stream(cells.value().open().replicates(points))
                    .mapToLong(first -> first == 0 && continues ? lastGroup : hashes.of(points[first], 0))
                    .toArray();
        }
    }
}
