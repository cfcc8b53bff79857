package dev.epsnet.runtime.internal.table;

import com.google.common.primitives.Ints;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.runtime.internal.io.FileErrors;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/** Reads columns of a CSV or NumPy file, which may be gzipped, a batch of rows at a time. */
public final class TableReader {
    private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int NUMBERS_PER_BATCH = 1 << 20;
    private static final int CHARACTERS_PER_BATCH = 1 << 22;
    private static final int MAX_BATCH_ROWS = 1 << 14;

    /** How far past a fault the other columns are searched for theirs. A pipe may never end. */
    private static final int ROWS_AFTER_FAULT = 100_000;

    private final String name;
    private final ColumnSelection selection;
    private final TableCursor cursor;
    private final List<String> others;
    private final int[] numberColumns;
    private final int[] textColumns;
    private final CellFaults faults = new CellFaults();

    /**
     * Finds the header. The caller closes the stream.
     *
     * @param name names the file in messages
     */
    public TableReader(InputStream in, String name, ColumnSelection selection) throws IOException {
        this.name = name;
        this.selection = selection;
        InputStream raw = new BufferedInputStream(readToItsEnd(in), BUFFER_BYTES);
        InputStream plain =
                startsWith(raw, GZIP_MAGIC) ? new BufferedInputStream(new GZIPInputStream(raw, BUFFER_BYTES)) : raw;
        this.cursor = startsWith(plain, NpyCursor.MAGIC)
                ? new NpyCursor(plain, name, selection.numbers())
                : new CsvCursor(plain, name, selection);
        ColumnFinder finder = new ColumnFinder(cursor.header());
        int[] named = finder.find(selection.numbers());
        this.textColumns = finder.find(selection.texts());
        finder.requireAllFound(name, cursor instanceof CsvCursor ? " " + CsvLayoutSearch.WHERE_SOUGHT : "");
        Set<String> taken = Arrays.stream(Ints.concat(named, textColumns))
                .mapToObj(cursor.header()::get)
                .collect(Collectors.toSet());
        this.others = selection.others(cursor.header(), name).stream()
                .filter(column -> !taken.contains(column))
                .toList();
        this.numberColumns = Ints.concat(finder.find(others), named);
        finder.requireAllFound(name, "");
        cursor.expectNumbers(numberColumns);
    }

    /**
     * The stream, always claiming to have more. Java cannot ask a named pipe how much it has, and takes a pipe that is
     * empty for a moment between two parts of a gzip file for the file's end.
     */
    private static InputStream readToItsEnd(InputStream in) {
        return new FilterInputStream(in) {
            @Override
            public int available() {
                return 1;
            }
        };
    }

    private static boolean startsWith(InputStream in, byte[] magic) throws IOException {
        in.mark(magic.length);
        boolean starts = Arrays.equals(in.readNBytes(magic.length), magic);
        in.reset();
        return starts;
    }

    /** The columns that are read without having been named. In a row's numbers they come before the named ones. */
    public List<String> others() {
        return others;
    }

    /** What the user should be told of how the table is read, as sentences. */
    public List<String> remarks() {
        return cursor.unitsLine().stream()
                .mapToObj(line -> "took line " + line + " of " + name + " for a row of units.")
                .toList();
    }

    /** Some rows: the numbers of each, and its texts. */
    public record RowBatch(double[][] numbers, List<List<String>> texts) {}

    /** The next rows, or nothing at the end. */
    public Optional<RowBatch> next() {
        return next(0);
    }

    /** The next rows, few enough to leave room for that many more numbers in each. */
    public Optional<RowBatch> next(int numbersAdded) {
        int width = numberColumns.length + textColumns.length + numbersAdded;
        int most = Math.max(1, Math.min(MAX_BATCH_ROWS, NUMBERS_PER_BATCH / Math.max(1, width)));
        List<double[]> numbers = new ArrayList<>();
        List<List<String>> texts = new ArrayList<>();
        long characters = 0;
        try {
            while (numbers.size() < most && characters < CHARACTERS_PER_BATCH && cursor.advance()) {
                numbers.add(numbers());
                List<String> row = texts();
                for (String text : row) {
                    characters += text.length();
                }
                texts.add(row);
                if (!faults.isEmpty()) {
                    throw refusal();
                }
            }
        } catch (IOException failure) {
            throw FileErrors.reading(name, failure);
        }
        return numbers.isEmpty()
                ? Optional.empty()
                : Optional.of(new RowBatch(numbers.toArray(double[][]::new), texts));
    }

    private double[] numbers() {
        double[] values = new double[numberColumns.length];
        for (int i = 0; i < values.length; i++) {
            int column = numberColumns[i];
            try {
                values[i] = isAtFault(column) ? 0 : cursor.number(column);
            } catch (UnreadableCellException unreadable) {
                addFault(column, unreadable);
            }
            if (Double.isNaN(values[i]) && !selection.allowsMissing()) {
                faults.addMissing(cursor.header().get(column), cursor.place());
            }
        }
        return values;
    }

    private List<String> texts() {
        String[] texts = new String[textColumns.length];
        for (int i = 0; i < texts.length; i++) {
            try {
                texts[i] = isAtFault(textColumns[i]) ? "" : cursor.text(textColumns[i]);
            } catch (UnreadableCellException unreadable) {
                texts[i] = "";
                addFault(textColumns[i], unreadable);
            }
        }
        return List.of(texts);
    }

    private boolean isAtFault(int column) {
        return !faults.isEmpty() && faults.has(cursor.header().get(column));
    }

    private void addFault(int column, UnreadableCellException unreadable) {
        faults.add(cursor.header().get(column), cursor.place(), String.valueOf(unreadable.getMessage()));
    }

    /** Reads on for a while, to name the other columns at fault as well. */
    private BadInputException refusal() {
        try {
            for (int row = 0; row < ROWS_AFTER_FAULT && cursor.advance(); row++) {
                numbers();
                texts();
            }
        } catch (IOException | BadInputException laterFault) {
            // What has been found comes first in the file, so it is what is reported.
        }
        return faults.refusal(name, Set.copyOf(others));
    }
}
