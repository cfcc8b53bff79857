package dev.epsnet.runtime.internal.flags;

import dev.epsnet.api.FitOptions;
import dev.epsnet.runtime.table.DatasetReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of a fit. Files are given as text, since on a cluster they need not be local. */
public final class FitFlags {
    @Option(
            names = {"-o", "--output"},
            order = 1,
            required = true,
            paramLabel = "MODEL.epsnet",
            description = "Where to write the model.")
    private String output = "";

    @Option(
            names = "--target",
            order = 2,
            required = true,
            paramLabel = "COLUMN",
            description = "What to predict. May be repeated.")
    private List<String> targets = new ArrayList<>();

    @Mixin
    private ColumnFlags columns = new ColumnFlags();

    @Option(
            names = "--group",
            order = 20,
            paramLabel = "COLUMN",
            description = "Rows with the same value here are held out together. Default: near-duplicates are.")
    private @Nullable String group;

    @Option(
            names = "--validation",
            order = 21,
            paramLabel = "FILE",
            description = "Rows to hold out, such as the end of a time series. They are never fitted.")
    private @Nullable String validation;

    @Option(
            names = "--max-weights",
            order = 22,
            paramLabel = "N",
            converter = CountConverter.class,
            description = "Keep the network within this size, at some cost in error.")
    private @Nullable Long maxWeights;

    @Option(
            names = "--seed",
            order = 23,
            paramLabel = "S",
            description = "The source of random choices. Default: ${DEFAULT-VALUE}.")
    private long seed = FitOptions.DEFAULTS.seed();

    public String output() {
        return output;
    }

    public Optional<String> validation() {
        return Optional.ofNullable(validation);
    }

    public DatasetReader reader() {
        return columns.reader(targets, Optional.ofNullable(group));
    }

    /** The options, as yet without the rows of {@link #validation}. */
    public FitOptions options() {
        FitOptions seeded = FitOptions.DEFAULTS.withSeed(seed);
        return maxWeights == null ? seeded : seeded.withMaxWeights(maxWeights);
    }
}
