package dev.epsnet.runtime.table;

import com.google.common.primitives.Ints;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.runtime.io.FileErrors;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/** Reads columns of a CSV or NumPy file, which may be gzipped, a batch of rows at a time. */
public final class TableReader {
    private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int NUMBERS_PER_BATCH = 1 << 20;
    private static final int CHARACTERS_PER_BATCH = 1 << 22;
    private static final int MAX_BATCH_ROWS = 1 << 14;

    private final String name;
    private final Selection selection;
    private final Cells cells;
    private final List<String> others;
    private final int[] numberColumns;
    private final int[] textColumns;

    /**
     * Finds the header. The caller closes the stream.
     *
     * @param name names the file in messages
     */
    public TableReader(InputStream in, String name, Selection selection) throws IOException {
        this.name = name;
        this.selection = selection;
        InputStream raw = new BufferedInputStream(readToItsEnd(in), BUFFER_BYTES);
        InputStream plain =
                startsWith(raw, GZIP_MAGIC) ? new BufferedInputStream(new GZIPInputStream(raw, BUFFER_BYTES)) : raw;
        this.cells = startsWith(plain, NpyCells.MAGIC)
                ? new NpyCells(plain, name, selection.numbers())
                : new CsvCells(plain, name, selection.numbers());
        int[] named = columns(selection.numbers());
        this.textColumns = columns(selection.texts());
        this.others = selection.others(cells.header(), name);
        this.numberColumns = Ints.concat(columns(others), named);
        cells.expectNumbers(numberColumns);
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

    /** Some rows: the numbers of each, and its texts. */
    public record Batch(double[][] numbers, List<List<String>> texts) {}

    /** The next rows, or nothing at the end. */
    public Optional<Batch> next() {
        return next(0);
    }

    /** The next rows, few enough to leave room for that many more numbers in each. */
    public Optional<Batch> next(int numbersAdded) {
        int width = numberColumns.length + textColumns.length + numbersAdded;
        int most = Math.max(1, Math.min(MAX_BATCH_ROWS, NUMBERS_PER_BATCH / Math.max(1, width)));
        List<double[]> numbers = new ArrayList<>();
        List<List<String>> texts = new ArrayList<>();
        long characters = 0;
        try {
            while (numbers.size() < most && characters < CHARACTERS_PER_BATCH && cells.advance()) {
                numbers.add(numbers());
                String[] row = new String[textColumns.length];
                for (int i = 0; i < row.length; i++) {
                    row[i] = cells.text(textColumns[i]);
                    characters += row[i].length();
                }
                texts.add(List.of(row));
            }
        } catch (IOException failure) {
            throw FileErrors.reading(name, failure);
        }
        return numbers.isEmpty() ? Optional.empty() : Optional.of(new Batch(numbers.toArray(double[][]::new), texts));
    }

    private int[] columns(List<String> wanted) {
        List<String> header = cells.header();
        Map<String, List<Integer>> places =
                IntStream.range(0, header.size()).boxed().collect(Collectors.groupingBy(header::get));
        return wanted.stream()
                .mapToInt(column -> {
                    List<Integer> found = places.getOrDefault(column, List.of());
                    if (found.size() > 1) {
                        throw new BadInputException(name + " has " + found.size() + " columns named "
                                + Wording.quote(column) + ". Rename all but one.");
                    }
                    if (found.isEmpty()) {
                        throw new BadInputException(name + " has no column named " + Wording.quote(column)
                                + ". It needs a header row with " + Wording.list(wanted) + ", but has "
                                + Wording.list(
                                        header.stream().map(Wording::quote).toList()) + "."
                                + (header.stream().anyMatch(column::equalsIgnoreCase)
                                        ? " Names are case-sensitive."
                                        : "")
                                + (cells instanceof CsvCells
                                                && selection.numbers().stream().noneMatch(places::containsKey)
                                        ? " " + Layout.WHERE_SOUGHT
                                        : ""));
                    }
                    return found.get(0);
                })
                .toArray();
    }

    private double[] numbers() {
        double[] values = new double[numberColumns.length];
        for (int i = 0; i < values.length; i++) {
            try {
                values[i] = cells.number(numberColumns[i]);
            } catch (NumberFormatException unreadable) {
                throw refusal(
                        i,
                        Wording.quote(Layout.trimmed(cells.text(numberColumns[i]))) + " " + unreadable.getMessage()
                                + ".");
            }
            if (Double.isNaN(values[i]) && !selection.allowsMissing()) {
                throw refusal(i, "the value is missing. With --allow-missing, such a row is skipped.");
            }
        }
        return values;
    }

    private BadInputException refusal(int number, String complaint) {
        String column = Wording.quote(cells.header().get(numberColumns[number]));
        return new BadInputException(name + ", " + cells.place() + ", column " + column + ": " + complaint
                + (number < others.size() ? " --ignore " + column + " leaves the column out." : ""));
    }
}
