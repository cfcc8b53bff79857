package dev.epsnet.runtime.internal.table;

import com.fasterxml.jackson.core.io.NumberOutput;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Writes CSV whose numbers read back exactly, and whose text a spreadsheet will not take for a formula. */
public final class TableWriter {
    private static final Pattern FORMULA_START = Pattern.compile("[=+\\-@\\t\\r]");

    private final CsvWriter csv;

    public TableWriter(OutputStream out, List<String> columns) {
        csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
        write(columns);
    }

    /** Writes a row of numbers, booleans and text. NaN is an empty cell. */
    public void write(List<?> cells) {
        String[] texts = new String[cells.size()];
        Arrays.setAll(texts, i -> text(cells.get(i)));
        csv.writeRecord(texts);
    }

    public void flush() throws IOException {
        csv.flush();
    }

    private static String text(Object cell) {
        if (cell instanceof Double number) {
            return number.isNaN() ? "" : NumberOutput.toString(number, true);
        }
        return cell instanceof String text && FORMULA_START.matcher(text).lookingAt() && !NumberParser.isNumber(text)
                ? "'" + text
                : cell.toString();
    }
}
