package dev.epsnet.runtime.table;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file, as people save them. Blank rows are passed over. */
final class CsvCells implements Cells {
    private final String name;
    private final Layout layout;
    private final Numerals numerals;
    private final Iterator<CsvRecord> records;
    private CsvRecord record;

    /** Finds the header: by the names that it must have, or by its look if none are known. */
    CsvCells(InputStream in, String name, List<String> wanted) throws IOException {
        this.name = name;
        byte[] start = in.readNBytes(Layout.START_BYTES);
        this.layout = Layout.find(start, name, wanted);
        this.numerals =
                new Numerals(layout.separator() == ';' && layout.header().size() > 1);
        this.records = Layout.open(
                        new SequenceInputStream(new ByteArrayInputStream(start), in),
                        layout.separator(),
                        Layout.MAX_FIELDS)
                .iterator();
        for (int skipped = 0; skipped < layout.headerIndex(); skipped++) {
            nextRecord();
        }
        CsvRecord whole = nextRecord();
        if (whole == null
                || !whole.getFields().stream().map(Layout::trimmed).toList().equals(layout.header())) {
            throw new OutOfReachException(name + " has a row that is too long. " + Layout.WHERE_SOUGHT);
        }
        this.record = whole;
    }

    @Override
    public List<String> header() {
        return layout.header();
    }

    @Override
    public void expectNumbers(int[] columns) {
        for (List<String> row : layout.preview()) {
            Arrays.stream(columns)
                    .filter(column -> column < row.size())
                    .forEach(column -> numerals.observe(row.get(column)));
        }
    }

    @Override
    public boolean advance() throws IOException {
        for (CsvRecord next = nextRecord(); next != null; next = nextRecord()) {
            record = next;
            if (!isBlankFrom(0)) {
                requireWidth();
                return true;
            }
        }
        return false;
    }

    private @Nullable CsvRecord nextRecord() throws IOException {
        try {
            return records.hasNext() ? records.next() : null;
        } catch (CsvParseException malformed) {
            String reason = String.valueOf(Throwables.getRootCause(malformed).getMessage());
            throw new BadInputException(
                    name + " is not valid CSV: "
                            + (reason.contains("maximum buffer size")
                                    ? "a cell passes the limit of 16 million characters. A quote may have been left open."
                                    : reason),
                    malformed);
        } catch (UncheckedIOException failure) {
            throw requireNonNull(failure.getCause());
        }
    }

    @Override
    public double number(int column) {
        return numerals.parse(record.getField(column));
    }

    @Override
    public String text(int column) {
        return record.getField(column);
    }

    @Override
    public String place() {
        return "line " + record.getStartingLineNumber();
    }

    private boolean isBlankFrom(int first) {
        for (int field = first; field < record.getFieldCount(); field++) {
            if (!Layout.trimmed(record.getField(field)).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** A row of another width has probably slipped against the header, though empty cells at its end do no harm. */
    private void requireWidth() {
        List<String> header = header();
        int fields = record.getFieldCount();
        boolean fits = fields >= header.size()
                ? isBlankFrom(header.size())
                : header.subList(fields, header.size()).stream().allMatch(String::isEmpty);
        if (!fits) {
            throw new BadInputException(name + ", " + place() + " has " + Wording.count(fields, "field", "fields")
                    + ", but the header has " + header.size() + ".");
        }
    }
}
