package dev.epsnet.fit;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.BoundingBox;
import dev.epsnet.manifolds.cloud.DataVicinity;
import dev.epsnet.manifolds.cloud.NearDuplicates;
import java.util.List;
import java.util.stream.IntStream;

/** A data set in memory. Unless it names its groups, they are its near-duplicates. */
public final class LocalFitSource implements FitSource {
    /** A certificate's probability needs about this many held-out rows. */
    private static final int LEAST_ROWS = 10;

    private final Dataset data;
    private final Workers workers;
    private final int[] groups;

    public LocalFitSource(Dataset data, Workers workers) {
        this(data, "The data", workers);
    }

    LocalFitSource(Dataset data, String subject, Workers workers) {
        if (data.rows() < LEAST_ROWS) {
            throw new BadInputException(subject + " has " + Wording.count(data.rows(), "row", "rows")
                    + ", but a fit needs at least " + LEAST_ROWS + ".");
        }
        this.data = data;
        this.workers = workers;
        this.groups = data.groups().orElseGet(() -> replicates(data.points(), workers));
    }

    private static int[] replicates(double[][] points, Workers workers) {
        int[] replicates = NearDuplicates.near(points, workers);
        return LabelledRows.distinct(replicates) >= LEAST_REPLICATE_GROUPS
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
        return LabelledRows.distinct(groups);
    }

    @Override
    public List<Interval> ranges() {
        return BoundingBox.of(List.of(data.points()));
    }

    @Override
    public DataVicinity vicinity() {
        return DataVicinity.of(data.points(), workers);
    }

    @Override
    public LabelledRows table(String target) {
        return new LabelledRows(data.points(), data.values(target), groups);
    }

    @Override
    public List<ValidationFold> folds(String target, long seed) {
        return ValidationFold.split(table(target), seed);
    }
}
