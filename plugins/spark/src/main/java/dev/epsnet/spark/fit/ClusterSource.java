package dev.epsnet.spark.fit;

import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.fit.FitSource;
import dev.epsnet.fit.FitTable;
import dev.epsnet.fit.FoldAssignment;
import dev.epsnet.fit.ValidationFold;
import dev.epsnet.manifolds.cloud.DataVicinity;
import dev.epsnet.spark.rows.TrainingTable;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/** The data of a fit, in blocks on the executors. */
final class ClusterSource implements FitSource {
    /** Large groups hold out more rows than a fit needs. The rest of their rows are neither fitted nor judged. */
    private static final int MOST_JUDGED = 2 * FoldAssignment.MOST_SPARED;

    private final TrainingTable table;
    private final List<Interval> ranges;
    private final JavaRDD<RowBlock> blocks;
    private final int rows;
    private final int groups;
    private final ClusterResources resources;
    private final Workers workers;

    private interface GroupPredicate extends LongPredicate, Serializable {}

    ClusterSource(
            TrainingTable table,
            List<Interval> ranges,
            JavaRDD<RowBlock> grouped,
            ClusterResources resources,
            Workers workers) {
        this.table = table;
        this.ranges = ranges;
        this.resources = resources;
        this.workers = workers;
        int[] counts = resources
                .keep(grouped)
                .map(block -> new int[] {block.size(), block.newGroups.length})
                .fold(new int[2], (some, more) -> new int[] {some[0] + more[0], some[1] + more[1]});
        boolean countsSingly = !table.isGrouped() && counts[1] < LEAST_REPLICATE_GROUPS;
        this.blocks = countsSingly ? grouped.map(RowBlock::ungrouped) : grouped;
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
    public DataVicinity vicinity() {
        return DataVicinity.of(
                table(outputs().get(0)).sample(FitTable.SAMPLE_ROWS).points(), workers);
    }

    @Override
    public FitTable table(String target) {
        return table(target, group -> true, rows);
    }

    private FitTable table(String target, GroupPredicate wanted, int size) {
        int column = outputs().indexOf(target);
        return new ClusterTable(blocks.map(block -> block.rowSample(column, wanted)), size, inputs().size(), resources);
    }

    /** The groups' numbers are seeded hashes, so their own order is the random one. */
    @Override
    public List<ValidationFold> folds(String target, long seed) {
        FoldAssignment assignment = new FoldAssignment(rows, groups);
        List<Long> turns = blocks.flatMap(
                        block -> Arrays.stream(block.newGroups).iterator())
                .takeOrdered(assignment.turns());
        return IntStream.range(0, assignment.folds())
                .mapToObj(fold -> IntStream.range(0, turns.size())
                        .filter(turn -> assignment.fold(turn) == fold)
                        .mapToLong(turns::get)
                        .summaryStatistics())
                .map(held -> fold(target, held.getMin(), held.getMax(), MOST_JUDGED / assignment.folds()))
                .toList();
    }

    private ValidationFold fold(String target, long firstHeld, long lastHeld, int mostJudged) {
        GroupPredicate isHeld = group -> firstHeld <= group && group <= lastHeld;
        int held = blocks.map(block -> block.count(isHeld)).fold(0L, Long::sum).intValue();
        return new ValidationFold(
                table(target, group -> !isHeld.test(group), rows - held),
                table(target, isHeld, held).sample(mostJudged));
    }
}
