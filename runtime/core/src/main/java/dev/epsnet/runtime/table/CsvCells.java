package dev.epsnet.runtime.table;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterators;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** The rows of a CSV file, as people save them. Blank rows are passed over. */
final class CsvCells implements Cells {
    /** The header must end within this many bytes. */
    private static final int START_BYTES = 1 << 22;

    private final String name;
    private final Layout layout;
    private final Numerals numerals;
    private final Iterator<CsvRecord> records;
    private CsvRecord record;

    /** Finds the header: by the names that it must have, or by its look if none are known. */
    CsvCells(InputStream in, String name, List<String> wanted) throws IOException {
        this.name = name;
        byte[] start = in.readNBytes(START_BYTES);
        this.layout = Layout.find(start, name, wanted);
        this.numerals =
                new Numerals(layout.separator() == ';' && layout.header().size() > 1);
        this.records = Layout.open(new SequenceInputStream(new ByteArrayInputStream(start), in), layout.separator())
                .iterator();
        Iterators.advance(records, layout.headerIndex());
        this.record = records.next();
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
        try {
            while (records.hasNext()) {
                record = records.next();
                if (!isBlankFrom(0)) {
                    requireWidth();
                    return true;
                }
            }
            return false;
        } catch (CsvParseException malformed) {
            throw new BadInputException(
                    name + " is not valid CSV: "
                            + Throwables.getRootCause(malformed).getMessage(),
                    malformed);
        } catch (UncheckedIOException failure) {
            throw requireNonNull(failure.getCause());
        }
    }

    @Override
    public double number(int column) {
        return numerals.parse(Layout.trimmed(record.getField(column)));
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
