package dev.epsnet.spark.fit;

import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.approximators.fit.Fold;
import dev.epsnet.approximators.fit.Rota;
import dev.epsnet.approximators.fit.Source;
import dev.epsnet.approximators.fit.Table;
import dev.epsnet.manifolds.cloud.Vicinity;
import dev.epsnet.spark.rows.Examples;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/** The data of a fit, in blocks on the executors. */
final class ClusterSource implements Source {
    /** Large groups hold out more rows than a fit needs. The rest of their rows are neither fitted nor judged. */
    private static final int MOST_JUDGED = 2 * Rota.MOST_SPARED;

    private final Examples table;
    private final List<Interval> ranges;
    private final JavaRDD<Block> blocks;
    private final int rows;
    private final int groups;
    private final Scratch scratch;
    private final Workers workers;

    private interface GroupTest extends LongPredicate, Serializable {}

    ClusterSource(Examples table, List<Interval> ranges, JavaRDD<Block> grouped, Scratch scratch, Workers workers) {
        this.table = table;
        this.ranges = ranges;
        this.scratch = scratch;
        this.workers = workers;
        int[] counts = scratch.keep(grouped)
                .map(block -> new int[] {block.size(), block.newGroups.length})
                .fold(new int[2], (some, more) -> new int[] {some[0] + more[0], some[1] + more[1]});
        boolean countsSingly = !table.isGrouped() && counts[1] < LEAST_REPLICATE_GROUPS;
        this.blocks = countsSingly ? grouped.map(Block::ungrouped) : grouped;
        this.rows = counts[0];
        this.groups = countsSingly ? rows : counts[1];
    }

    @Override
    public List<String> inputs() {
        return table.inputs();
    }

    @Override
    public List<String> outputs() {
        return table.outputs();
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public int groups() {
        return groups;
    }

    @Override
    public List<Interval> ranges() {
        return ranges;
    }

    /** That of a sample. */
    @Override
    public Vicinity vicinity() {
        return Vicinity.of(table(outputs().get(0)).sample(Table.SAMPLE_ROWS).points(), workers);
    }

    @Override
    public Table table(String target) {
        return table(target, group -> true, rows);
    }

    private Table table(String target, GroupTest wanted, int size) {
        int column = outputs().indexOf(target);
        return new ClusterTable(blocks.map(block -> block.lot(column, wanted)), size, inputs().size(), scratch);
    }

    /** The groups' numbers are seeded hashes, so their own order is the random one. */
    @Override
    public List<Fold> folds(String target, long seed) {
        Rota rota = new Rota(rows, groups);
        List<Long> turns = blocks.flatMap(
                        block -> Arrays.stream(block.newGroups).iterator())
                .takeOrdered(rota.turns());
        return IntStream.range(0, rota.folds())
                .mapToObj(fold -> IntStream.range(0, turns.size())
                        .filter(turn -> rota.fold(turn) == fold)
                        .mapToLong(turns::get)
                        .summaryStatistics())
                .map(held -> fold(target, held.getMin(), held.getMax(), MOST_JUDGED / rota.folds()))
                .toList();
    }

    private Fold fold(String target, long firstHeld, long lastHeld, int mostJudged) {
        GroupTest isHeld = group -> firstHeld <= group && group <= lastHeld;
        int held = blocks.map(block -> block.count(isHeld)).fold(0L, Long::sum).intValue();
        return new Fold(
                table(target, group -> !isHeld.test(group), rows - held),
                table(target, isHeld, held).sample(mostJudged));
    }
}
