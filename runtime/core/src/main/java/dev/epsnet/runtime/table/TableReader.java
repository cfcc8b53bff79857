package dev.epsnet.runtime.table;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.runtime.io.FileErrors;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads named columns of a CSV file, as people save them, in constant memory. */
public final class TableReader {
    /** The header must end within this many bytes. */
    private static final int START_BYTES = 1 << 20;

    private static final int NUMBERS_PER_BATCH = 1 << 18;
    private static final int MAX_BATCH_ROWS = 1 << 14;

    private final String name;
    private final List<String> header;
    private final int[] numberColumns;
    private final int[] textColumns;
    private final boolean allowsMissing;
    private final Numerals numerals;
    private final Iterator<CsvRecord> records;

    /**
     * Finds the header. The caller closes the stream.
     *
     * @param name names the file in messages
     * @param numbers the columns to read as numbers
     * @param texts the columns to read as they are
     * @param allowsMissing whether an empty or {@code NA} cell is read as NaN, and not refused
     */
    public TableReader(InputStream in, String name, List<String> numbers, List<String> texts, boolean allowsMissing)
            throws IOException {
        this.name = name;
        this.allowsMissing = allowsMissing;
        byte[] start = in.readNBytes(START_BYTES);
        Layout layout = Layout.find(start, numbers).orElseThrow(() -> new BadInputException(name + " is empty."));
        this.header = layout.header();
        this.numberColumns = columns(numbers);
        this.textColumns = columns(texts);
        this.numerals = new Numerals(layout.separator() == ';' && header.size() > 1);
        for (List<String> row : layout.preview()) {
            Arrays.stream(numberColumns)
                    .filter(column -> column < row.size())
                    .forEach(column -> numerals.observe(row.get(column)));
        }
        this.records = Layout.open(new SequenceInputStream(new ByteArrayInputStream(start), in), layout.separator())
                .iterator();
        for (int skipped = 0; skipped <= layout.headerIndex(); skipped++) {
            records.next();
        }
    }

    /** Some rows: the numbers of each, and its texts. */
    public record Batch(double[][] numbers, List<List<String>> texts) {}

    /** The next rows, or nothing at the end. Blank rows are passed over. */
    public Optional<Batch> next() {
        int most = Math.max(1, Math.min(MAX_BATCH_ROWS, NUMBERS_PER_BATCH / numberColumns.length));
        List<double[]> numbers = new ArrayList<>();
        List<List<String>> texts = new ArrayList<>();
        try {
            while (numbers.size() < most && records.hasNext()) {
                CsvRecord record = records.next();
                if (!isBlankFrom(record, 0)) {
                    requireWidth(record);
                    numbers.add(numbers(record));
                    texts.add(
                            textColumns.length == 0
                                    ? List.of()
                                    : Arrays.stream(textColumns)
                                            .mapToObj(record::getField)
                                            .toList());
                }
            }
        } catch (CsvParseException malformed) {
            throw new BadInputException(
                    name + " is not valid CSV: "
                            + Throwables.getRootCause(malformed).getMessage(),
                    malformed);
        } catch (UncheckedIOException failure) {
            throw FileErrors.reading(name, requireNonNull(failure.getCause()));
        }
        return numbers.isEmpty() ? Optional.empty() : Optional.of(new Batch(numbers.toArray(double[][]::new), texts));
    }

    private int[] columns(List<String> wanted) {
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
                                        : ""));
                    }
                    return found.get(0);
                })
                .toArray();
    }

    private static boolean isBlankFrom(CsvRecord record, int first) {
        for (int field = first; field < record.getFieldCount(); field++) {
            if (!Layout.trimmed(record.getField(field)).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** A row of another width has probably slipped against the header, though empty cells at its end do no harm. */
    private void requireWidth(CsvRecord record) {
        int fields = record.getFieldCount();
        boolean fits = fields >= header.size()
                ? isBlankFrom(record, header.size())
                : header.subList(fields, header.size()).stream().allMatch(String::isEmpty);
        if (!fits) {
            throw new BadInputException(name + ", line " + record.getStartingLineNumber() + " has "
                    + Wording.count(fields, "field", "fields") + ", but the header has " + header.size() + ".");
        }
    }

    private double[] numbers(CsvRecord record) {
        double[] values = new double[numberColumns.length];
        for (int i = 0; i < values.length; i++) {
            String cell = Layout.trimmed(record.getField(numberColumns[i]));
            try {
                values[i] = numerals.parse(cell);
            } catch (NumberFormatException unreadable) {
                throw refusal(record, i, Wording.quote(cell) + " " + unreadable.getMessage() + ".");
            }
            if (Double.isNaN(values[i]) && !allowsMissing) {
                throw refusal(record, i, "the value is missing. With --allow-missing, such a row gets empty outputs.");
            }
        }
        return values;
    }

    private BadInputException refusal(CsvRecord record, int column, String complaint) {
        return new BadInputException(name + ", line " + record.getStartingLineNumber() + ", column "
                + Wording.quote(header.get(numberColumns[column])) + ": " + complaint);
    }
}
