package dev.epsnet.runtime.internal.table;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.epsnet.api.error.Wording;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits text into rows and cells. Spaces around a cell are kept only inside quotes. */
final class CsvRowReader {
    /** The separator that stands for any run of spaces and tabs. */
    static final char SPACES = ' ';

    private static final int MAX_ROW_CHARACTERS = 1 << 26;
    private static final Splitter AT_TABS = Splitter.on('\t').omitEmptyStrings();

    private final char separator;
    private final int maxCells;
    private final Iterator<CsvRow> rows;

    CsvRowReader(Reader text, char separator, int maxCells) {
        this.separator = separator;
        this.maxCells = maxCells;
        this.rows = dialect()
                .commentStrategy(CommentStrategy.READ)
                .build(new RowBuilder(), text)
                .iterator();
    }

    /**
     * The next row, or null at the end.
     *
     * @throws CsvParseException if its quotes make no sense, or it is too large
     */
    @Nullable
    CsvRow next() throws IOException {
        try {
            return rows.hasNext() ? rows.next() : null;
        } catch (UncheckedIOException failure) {
            throw requireNonNull(failure.getCause());
        }
    }

    private CsvReader.CsvReaderBuilder dialect() {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(separator != SPACES);
    }

    private final class RowBuilder extends AbstractBaseCsvCallbackHandler<CsvRow> {
        private List<String> cells = new ArrayList<>();
        private boolean startsQuoted;
        private int quotedCells;
        private long characters;

        @Override
        protected void handleBegin(long line) {
            cells = new ArrayList<>(cells.size());
            startsQuoted = false;
            quotedCells = 0;
            characters = 0;
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            String cell = new String(buffer, offset, length);
            if (quoted) {
                startsQuoted |= cells.isEmpty();
                quotedCells++;
            }
            if (separator == SPACES && !quoted) {
                AT_TABS.split(cell).forEach(cells::add);
            } else {
                cells.add(quoted ? cell : CellText.trimmed(cell));
            }
            characters += length;
            if (cells.size() > maxCells || characters > MAX_ROW_CHARACTERS) {
                throw new CsvParseException("line " + getStartingLineNumber() + " passes the limit of "
                        + (cells.size() > maxCells ? Wording.count(maxCells) + " columns." : "64 million characters."));
            }
        }

        /** The line may yet be a header or data. It is split by itself, so that a stray quote in prose ends with it. */
        @Override
        protected void handleComment(char[] buffer, int offset, int length) {
            String line = "#" + new String(buffer, offset, length);
            try {
                CsvRow row = dialect().ofSingleCsvRecord(new RowBuilder(), line);
                cells = row.cells();
                quotedCells = row.quotedCells();
            } catch (CsvParseException prose) {
                cells = List.of(line);
            }
        }

        @Override
        protected CsvRow buildRecord() {
            return new CsvRow(getStartingLineNumber(), cells, startsQuoted, quotedCells);
        }
    }
}
