package dev.epsnet.approximators.fit;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.Duplicates;
import dev.epsnet.manifolds.cloud.Vicinity;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A data set in memory. Unless it names its groups, they are its near-duplicates. */
public final class LocalSource implements Source {
    /** A certificate's probability needs about this many held-out rows. */
    private static final int LEAST_ROWS = 10;

    private final Dataset data;
    private final Workers workers;
    private final int[] groups;

    public LocalSource(Dataset data, Workers workers) {
        this(data, "The data", workers);
    }

    LocalSource(Dataset data, String subject, Workers workers) {
        if (data.rows() < LEAST_ROWS) {
            throw new BadInputException(subject + " has " + Wording.count(data.rows(), "row", "rows")
                    + ", but a fit needs at least " + LEAST_ROWS + ".");
        }
        this.data = data;
        this.workers = workers;
        this.groups = data.groups().orElseGet(() -> replicates(data.points(), workers));
    }

    private static int[] replicates(double[][] points, Workers workers) {
        int[] replicates = Duplicates.near(points, workers);
        return Rows.distinct(replicates) >= LEAST_REPLICATE_GROUPS
                ? replicates
                : IntStream.range(0, points.length).toArray();
    }

    @Override
    public List<String> inputs() {
        return data.inputs();
    }

    @Override
    public List<String> outputs() {
        return data.outputs();
    }

    @Override
    public int rows() {
        return data.rows();
    }

    @Override
    public int groups() {
        return Rows.distinct(groups);
    }

    @Override
    public List<Interval> ranges() {
        Extent extent = new Extent(data.inputs().size());
        Arrays.stream(data.points()).forEach(extent::include);
        return extent.ranges();
    }

    @Override
    public Vicinity vicinity() {
        return Vicinity.of(data.points(), workers);
    }

    @Override
    public Rows table(String target) {
        return new Rows(data.points(), data.values(target), groups);
    }

    @Override
    public List<Fold> folds(String target, long seed) {
        return Fold.split(table(target), seed);
    }
}
