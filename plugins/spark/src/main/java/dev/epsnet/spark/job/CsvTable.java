package dev.epsnet.spark.job;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import dev.epsnet.api.error.EpsnetException;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.runtime.internal.io.FileErrors;
import dev.epsnet.runtime.internal.table.ColumnSelection;
import dev.epsnet.runtime.internal.table.TableReader;
import dev.epsnet.runtime.table.DatasetReader;
import dev.epsnet.spark.rows.RowOutcome;
import dev.epsnet.spark.rows.TrainingTable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** Files that are each read by one task, with the command line's reader, so that both make the same of any file. */
record CsvTable(JavaSparkContext spark, List<DataFile> files, SerializableConfiguration hadoop) implements StoredTable {
    private static final int MOST_TASKS = 10_000;

    /** Those of the first file. Its first rows are read too, for the advice that a column of text gets. */
    @Override
    public List<String> inputs(DatasetReader roles) {
        DataFile first = files.get(0);
        try (InputStream in = first.open(hadoop.value())) {
            TableReader reader = new TableReader(in, first.name(), StoredTable.selection(roles));
            reader.next();
            return reader.others();
        } catch (IOException failure) {
            throw FileErrors.reading(first.name(), failure);
        }
    }

    @Override
    public TrainingTable read(List<String> inputs, DatasetReader roles) {
        List<String> numbers =
                Stream.concat(inputs.stream(), roles.targets().stream()).toList();
        List<String> labels = roles.group().stream().toList();
        boolean skips = roles.skipsIncomplete();
        SerializableConfiguration shared = hadoop;
        return new TrainingTable(
                inputs,
                roles.targets(),
                roles.group().isPresent(),
                DataFile.spread(spark, files, MOST_TASKS)
                        .flatMap(file -> entries(file, shared, ColumnSelection.of(numbers, labels, skips))));
    }

    private static Iterator<RowOutcome> entries(
            DataFile file, SerializableConfiguration hadoop, ColumnSelection selection) throws IOException {
        InputStream in = file.open(hadoop.value());
        TaskCompletionListener closer = task -> IOUtils.closeStream(in);
        TaskContext.get().addTaskCompletionListener(closer);
        return Iterators.concat(new BatchIterator(in, file.name(), selection));
    }

    /** A fault in the file's contents ends it with a refusal. A failure to read it fails the task, to be retried. */
    private static final class BatchIterator extends AbstractIterator<Iterator<RowOutcome>> {
        private final InputStream in;
        private final String name;
        private final ColumnSelection selection;
        private @Nullable TableReader reader;
        private boolean isRefused;

        BatchIterator(InputStream in, String name, ColumnSelection selection) {
            this.in = in;
            this.name = name;
            this.selection = selection;
        }

        @Override
        protected @Nullable Iterator<RowOutcome> computeNext() {
            try {
                return isRefused
                        ? end()
                        : reader().next().map(BatchIterator::entries).orElseGet(this::end);
            } catch (EpsnetException refusal) {
                if (isTransient(refusal)) {
                    throw refusal;
                }
                isRefused = true;
                return Iterators.singletonIterator(new RowOutcome.TableRefusal(refusal.getMessage()));
            }
        }

        private static boolean isTransient(EpsnetException refusal) {
            return refusal.getCause() instanceof IOException failure
                    && !(failure instanceof EOFException || failure instanceof ZipException);
        }

        private TableReader reader() {
            try {
                reader = reader == null ? new TableReader(in, name, selection) : reader;
                return reader;
            } catch (IOException failure) {
                throw FileErrors.reading(name, failure);
            }
        }

        private @Nullable Iterator<RowOutcome> end() {
            IOUtils.closeStream(in);
            return endOfData();
        }

        private static Iterator<RowOutcome> entries(TableReader.RowBatch batch) {
            return IntStream.range(0, batch.numbers().length)
                    .mapToObj(row -> entry(batch.numbers()[row], batch.texts().get(row)))
                    .iterator();
        }

        private static RowOutcome entry(double[] numbers, List<String> label) {
            if (!Vectors.isFinite(numbers)) {
                return new RowOutcome.SkippedRow();
            }
            return label.isEmpty()
                    ? new RowOutcome.TrainingRow(numbers, 0)
                    : new RowOutcome.TrainingRow(numbers, label.get(0).strip());
        }
    }
}
