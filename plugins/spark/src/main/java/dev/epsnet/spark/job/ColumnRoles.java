package dev.epsnet.spark.job;

import dev.epsnet.runtime.internal.table.ColumnSelection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the job's flags say of a table's columns. Every other named column is an input.
 *
 * @param ignored patterns of the names to leave out
 * @param skipsIncomplete whether a row with a missing value is left out, and not refused
 */
record ColumnRoles(List<String> targets, List<String> ignored, Optional<String> group, boolean skipsIncomplete) {
    /** Finds the inputs among a header's names. */
    ColumnSelection ofHeader() {
        return new ColumnSelection(targets, group.stream().toList(), Optional.of(ignored), skipsIncomplete);
    }

    /** The columns that are read as numbers. */
    List<String> numbers(List<String> inputs) {
        return Stream.concat(inputs.stream(), targets.stream()).toList();
    }
}
