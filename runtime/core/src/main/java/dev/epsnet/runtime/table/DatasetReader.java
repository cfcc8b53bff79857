package dev.epsnet.runtime.table;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.runtime.internal.io.FileErrors;
import dev.epsnet.runtime.internal.table.CellText;
import dev.epsnet.runtime.internal.table.ColumnSelection;
import dev.epsnet.runtime.internal.table.TableReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Reads a whole table as a {@link Dataset}. Every named column that has no other role is an input.
 *
 * @param ignored names of columns to leave out, in which {@code *} stands for any text and {@code ?} for one character
 * @param group a column whose equal values mark rows that are held out together
 * @param skipsIncomplete whether a row with an empty or {@code NA} cell is left out, and not refused
 */
public record DatasetReader(
        List<String> targets, List<String> ignored, Optional<String> group, boolean skipsIncomplete) {
    public DatasetReader {
        targets = List.copyOf(targets);
        ignored = List.copyOf(ignored);
    }

    /** The reader of those targets, with all other columns as inputs. */
    public static DatasetReader of(String... targets) {
        return new DatasetReader(List.of(targets), List.of(), Optional.empty(), false);
    }

    /** A table's rows, how many more were left out as incomplete, and the {@link TableReader#remarks} on it. */
    public record Result(Dataset data, long skipped, List<String> remarks) {}

    public Dataset read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, file.toString()).data();
        } catch (IOException failure) {
            throw FileErrors.reading(file, failure);
        }
    }

    /** The caller closes the stream. {@code name} is for messages. */
    public Result read(InputStream in, String name) throws IOException {
        TableReader reader = new TableReader(
                in, name, new ColumnSelection(targets, group.stream().toList(), Optional.of(ignored), skipsIncomplete));
        if (reader.others().isEmpty()) {
            throw new BadInputException(name + " has no column left to serve as an input.");
        }
        return collect(reader, reader.others());
    }

    /** Reads a second table, which must have the inputs of the first and may have any other columns. */
    public Result readLike(Dataset first, InputStream in, String name) throws IOException {
        List<String> numbers =
                Stream.concat(first.inputs().stream(), targets.stream()).toList();
        return collect(
                new TableReader(
                        in, name, ColumnSelection.of(numbers, group.stream().toList(), skipsIncomplete)),
                first.inputs());
    }

    private Result collect(TableReader reader, List<String> inputs) {
        List<double[]> points = new ArrayList<>();
        List<DoubleStream.Builder> values =
                Stream.generate(DoubleStream::builder).limit(targets.size()).toList();
        List<String> labels = new ArrayList<>();
        long skipped = 0;
        for (Optional<TableReader.RowBatch> batch = reader.next(); batch.isPresent(); batch = reader.next()) {
            double[][] rows = batch.get().numbers();
            for (int row = 0; row < rows.length; row++) {
                if (!Vectors.isFinite(rows[row])) {
                    skipped++;
                    continue;
                }
                points.add(Arrays.copyOf(rows[row], inputs.size()));
                for (int target = 0; target < targets.size(); target++) {
                    values.get(target).add(rows[row][inputs.size() + target]);
                }
                batch.get().texts().get(row).forEach(label -> labels.add(CellText.trimmed(label)));
            }
        }
        Dataset data = Dataset.of(inputs, points.toArray(double[][]::new));
        for (int target = 0; target < targets.size(); target++) {
            data = data.target(targets.get(target), values.get(target).build().toArray());
        }
        return new Result(group.isPresent() ? data.groupedBy(labels) : data, skipped, reader.remarks());
    }
}
