package dev.epsnet.runtime.internal.table;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.common.io.CharSource;
import de.siegmar.fastcsv.reader.CsvParseException;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UnicodeBOMInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/** The rows of data in a CSV file, as people save them. */
final class CsvCursor implements TableCursor {
    /** Stands for bytes that the encoding lacks. Unlike the usual replacement, it is in nobody's text. */
    private static final String UNDECODED = "\uFFFF";

    private final String name;
    private final boolean keepsEmptyRows;
    private final CsvLayout layout;
    private final NumberParser parser;
    private final CsvRowReader rows;
    private OptionalLong unitsLine = OptionalLong.empty();
    private CsvRow row = CsvRow.EMPTY;

    /** In a table of one column, blank lines are empty cells if a row follows. That row waits here. */
    private @Nullable CsvRow ahead;

    private long blankLinesAhead;

    /** Finds the header: by the names that it must have, or by its look if none are known. */
    CsvCursor(InputStream in, String name, ColumnSelection selection) throws IOException {
        this.name = name;
        this.keepsEmptyRows = selection.allowsMissing();
        byte[] start = in.readNBytes(CsvLayoutSearch.START_BYTES);
        ForeignFormat.refuseAny(start, name);
        // Only the start is seen, since a pipe cannot be read twice. One in plain ASCII may go on in UTF-8.
        Charset encoding = Optional.ofNullable(UniversalDetector.detectCharset(new ByteArrayInputStream(start)))
                .filter(found -> Charset.isSupported(found) && !found.equals(US_ASCII.name()))
                .map(Charset::forName)
                .orElse(UTF_8);
        CharSource startText = new CharSource() {
            @Override
            public Reader openStream() throws IOException {
                return text(new ByteArrayInputStream(start), encoding);
            }
        };
        this.layout = CsvLayoutSearch.find(startText, start.length < CsvLayoutSearch.START_BYTES, name, selection);
        TableCursor.requireNarrow(layout.header().size(), name);
        this.parser =
                new NumberParser(layout.separator() == ';' && layout.header().size() > 1);
        this.rows = new CsvRowReader(
                text(new SequenceInputStream(new ByteArrayInputStream(start), in), encoding),
                layout.separator(),
                MAX_COLUMNS + 1);
        skipHeader();
    }

    private static Reader text(InputStream in, Charset encoding) throws IOException {
        return new InputStreamReader(
                new UnicodeBOMInputStream(in),
                encoding.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(UNDECODED));
    }

    private void skipHeader() throws IOException {
        CsvRow next = nextRow();
        while (next != null && next.line() < layout.headerRow().line()) {
            next = nextRow();
        }
        if (!layout.headerRow().equals(next)) {
            throw new OutOfReachException(name + " has a row that is too long. " + CsvLayoutSearch.WHERE_SOUGHT);
        }
    }

    @Override
    public List<String> header() {
        return layout.header();
    }

    @Override
    public void expectNumbers(int[] columns) {
        List<CsvRow> first = layout.firstRows().toList();
        first.forEach(each -> Arrays.stream(columns).forEach(column -> parser.observe(each.cell(column))));
        if (first.size() > 1 && first.stream().anyMatch(CsvRow::hasNumber) && holdsUnits(first.get(0), columns)) {
            unitsLine = OptionalLong.of(first.get(0).line());
        }
    }

    /** A row of dashes alone is like a spacer: it keeps its place only where missing values may. */
    private boolean holdsUnits(CsvRow top, int[] columns) {
        return UnitsRow.isLikely(top, columns) || (!keepsEmptyRows && !top.isBlankFrom(0) && UnitsRow.isEvident(top));
    }

    @Override
    public OptionalLong unitsLine() {
        return unitsLine;
    }

    @Override
    public boolean advance() throws IOException {
        CsvRow next = ahead == null ? nextData() : ahead;
        if (next == null) {
            return false;
        }
        if (blankLinesAhead > 0) {
            blankLinesAhead--;
            ahead = next;
            row = CsvRow.EMPTY;
            return true;
        }
        ahead = null;
        row = next;
        if (!layout.fits(row) && !row.isBlankFrom(0)) {
            throw new BadInputException(name + ", " + place() + " has " + Wording.count(row.width(), "field", "fields")
                    + ", but the header has " + header().size() + ".");
        }
        return true;
    }

    private @Nullable CsvRow nextData() throws IOException {
        for (CsvRow next = nextRow(); next != null; next = nextRow()) {
            if (!next.isSpacer()) {
                if (!layout.isComment(next) && next.line() != unitsLine.orElse(0)) {
                    return next;
                }
            } else if (keepsEmptyRows && next.width() > 1) {
                return next;
            } else if (keepsEmptyRows && header().size() == 1) {
                blankLinesAhead++;
            }
        }
        return null;
    }

    private @Nullable CsvRow nextRow() throws IOException {
        try {
            return rows.next();
        } catch (CsvParseException malformed) {
            String reason = String.valueOf(Throwables.getRootCause(malformed).getMessage());
            throw new BadInputException(
                    name + " is not valid CSV: "
                            + (reason.contains("maximum buffer size")
                                    ? "a cell passes the limit of 16 million characters. A quote may have been left open."
                                    : Wording.printable(reason)),
                    malformed);
        }
    }

    @Override
    public double number(int column) {
        return parser.parse(row.cell(column));
    }

    @Override
    public String text(int column) {
        String cell = row.cell(column);
        if (cell.contains(UNDECODED)) {
            throw new UnreadableCellException(
                    cell, "is not in the encoding that the file's start suggests. Save the file as UTF-8");
        }
        return cell;
    }

    @Override
    public String place() {
        return "line " + row.line();
    }
}
