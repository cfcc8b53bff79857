package dev.epsnet.api;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rows to learn from. The arrays are not copied, since they may be large, so they must not change while in use.
 *
 * <pre>{@code
 * Dataset data = Dataset.of(List.of("speed", "load"), points).target("wear", wear).groupedBy(machines);
 * }</pre>
 */
public final class Dataset {
    /** No value may be larger in size, so that sums of squares stay finite. */
    public static final double LARGEST = 1e100;

    private final List<String> inputs;
    private final double[][] points;
    private final Map<String, double[]> targets;
    private final int @Nullable [] groups;

    private Dataset(List<String> inputs, double[][] points, Map<String, double[]> targets, int @Nullable [] groups) {
        this.inputs = inputs;
        this.points = points;
        this.targets = targets;
        this.groups = groups;
    }

    /** Points with no target yet. Each lists its inputs in that order. */
    public static Dataset of(List<String> inputs, double[][] points) {
        if (inputs.isEmpty() || Set.copyOf(inputs).size() < inputs.size()) {
            throw new BadInputException("The data needs at least one input, and a different name for each.");
        }
        for (int row = 0; row < points.length; row++) {
            requireLength(points[row].length, inputs.size(), row);
            for (int input = 0; input < inputs.size(); input++) {
                requireModerate(points[row][input], row, inputs.get(input));
            }
        }
        return new Dataset(List.copyOf(inputs), points, Map.of(), null);
    }

    /** Adds a target, with its value in each row. */
    public Dataset target(String name, double[] values) {
        if (inputs.contains(name) || targets.containsKey(name) || name.equals(Model.COVERAGE_COLUMN)) {
            throw new BadInputException("A target cannot be named " + Wording.quote(name) + ": that name is taken.");
        }
        requireOneForEachRow(values.length, "The target " + Wording.quote(name));
        for (int row = 0; row < values.length; row++) {
            requireModerate(values[row], row, name);
        }
        Map<String, double[]> more = new LinkedHashMap<>(targets);
        more.put(name, values);
        return new Dataset(inputs, points, more, groups);
    }

    /** Gives each row a label. Rows with equal labels, such as measurements of one sample, are held out together. */
    public Dataset groupedBy(List<?> labels) {
        requireOneForEachRow(labels.size(), "The list of groups");
        Map<Object, Integer> numbers = new HashMap<>();
        int[] numbered = labels.stream()
                .mapToInt(label -> numbers.computeIfAbsent(label, unseen -> numbers.size()))
                .toArray();
        return new Dataset(inputs, points, targets, numbered);
    }

    private static void requireLength(int length, int inputs, int row) {
        if (length != inputs) {
            throw new BadInputException("Row " + (row + 1) + " has " + Wording.count(length, "value", "values")
                    + ", but the data has " + Wording.count(inputs, "input", "inputs") + ".");
        }
    }

    private void requireOneForEachRow(int count, String subject) {
        if (count != points.length) {
            throw new BadInputException(subject + " has " + Wording.count(count, "value", "values") + " for "
                    + Wording.count(points.length, "row", "rows") + ".");
        }
    }

    private static void requireModerate(double value, int row, String column) {
        if (!(Math.abs(value) <= LARGEST)) {
            String message = "Row " + (row + 1) + " has " + Wording.number(value) + " for " + Wording.quote(column)
                    + ". Values must be numbers of size at most " + Wording.number(LARGEST) + ".";
            throw Double.isFinite(value) ? new OutOfReachException(message) : new BadInputException(message);
        }
    }

    public List<String> inputs() {
        return inputs;
    }

    /** The names of the targets. */
    public List<String> outputs() {
        return List.copyOf(targets.keySet());
    }

    public int rows() {
        return points.length;
    }

    public double[][] points() {
        return points;
    }

    public double[] values(String target) {
        double[] values = targets.get(target);
        if (values == null) {
            throw new BadInputException("The data has no target named " + Wording.quote(target) + ". "
                    + Wording.suggestion(target, targets.keySet()));
        }
        return values;
    }

    /** Each row's group, numbered from 0, if labels were given. */
    public Optional<int[]> groups() {
        return Optional.ofNullable(groups);
    }
}
