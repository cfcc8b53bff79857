package dev.epsnet.spark.fit;

import dev.epsnet.fit.LabelledRows;
import dev.epsnet.spark.rows.RowOutcome;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/** A few megabytes of rows that lie together, with every target's value and with their groups settled. */
final class RowBlock implements Serializable {
    private static final long serialVersionUID = 1;

    private final double[][] points;

    /** For each target, its value in each row. */
    private final double[][] values;

    /** Random numbers, in whose order rows are sampled. Even identical rows have their own. */
    private final long[] keys;

    /** Random numbers, in whose order groups are held out. */
    private final long[] groups;

    /** The groups that no earlier block has. */
    final long[] newGroups;

    RowBlock(double[][] points, double[][] values, long[] keys, long[] groups, long[] newGroups) {
        this.points = points;
        this.values = values;
        this.keys = keys;
        this.groups = groups;
        this.newGroups = newGroups;
    }

    int size() {
        return points.length;
    }

    /** With each row in a group of its own. */
    RowBlock ungrouped() {
        return new RowBlock(points, values, keys, keys, keys);
    }

    long count(LongPredicate group) {
        return Arrays.stream(groups).filter(group).count();
    }

    /** One target's rows in some of the groups. */
    RowSample rowSample(int target, LongPredicate group) {
        LabelledRows rows = new LabelledRows(
                points,
                values[target],
                Arrays.stream(groups).mapToInt(Long::hashCode).toArray());
        return new RowSample(rows, keys)
                .at(IntStream.range(0, size())
                        .filter(row -> group.test(groups[row]))
                        .toArray());
    }

    Stream<RowOutcome.TrainingRow> examples() {
        return IntStream.range(0, size())
                .mapToObj(row -> new RowOutcome.TrainingRow(
                        MathArrays.concatenate(
                                points[row],
                                Arrays.stream(values)
                                        .mapToDouble(target -> target[row])
                                        .toArray()),
                        groups[row]));
    }
}
