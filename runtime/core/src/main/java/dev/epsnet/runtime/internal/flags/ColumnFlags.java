package dev.epsnet.runtime.internal.flags;

import dev.epsnet.runtime.table.DatasetReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The flags of a command that reads every column of a table. */
public final class ColumnFlags {
    @Option(
            names = "--ignore",
            order = 10,
            paramLabel = "PATTERN",
            description = "Leave out the columns of that name, in which * and ? are wildcards. May be repeated.")
    private List<String> ignored = new ArrayList<>();

    @Option(
            names = "--allow-missing",
            order = 11,
            description = "Leave out each row with an empty or NA cell, and go on.")
    private boolean allowsMissing;

    public DatasetReader reader(List<String> targets, Optional<String> group) {
        return new DatasetReader(targets, ignored, group, allowsMissing);
    }
}
