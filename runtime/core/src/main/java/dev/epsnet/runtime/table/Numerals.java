package dev.epsnet.runtime.table;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the numbers of one file, which may use a decimal point or a decimal comma but not both. */
final class Numerals {
    private static final Pattern PLAIN = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
    private static final Pattern LIKE_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");
    private static final Set<String> MISSING = Set.of("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "?");
    private static final char UNKNOWN = '?';

    /** Where fields are separated by semicolons, a comma in a number is a decimal one. */
    private final boolean commasAreDecimal;

    private char decimalMark = UNKNOWN;

    Numerals(char separator) {
        this.commasAreDecimal = separator == ';';
    }

    static boolean isPlain(String text) {
        return PLAIN.matcher(text).matches();
    }

    /** Learns the decimal mark from a cell, if the cell settles it. */
    void observe(String cell) {
        if (decimalMark == UNKNOWN && isPlain(cell.replace(',', '.'))) {
            if (cell.indexOf('.') >= 0) {
                decimalMark = '.';
            } else if (cell.indexOf(',') >= 0
                    && (commasAreDecimal || !LIKE_THOUSANDS.matcher(cell).matches())) {
                decimalMark = ',';
            }
        }
    }

    /**
     * The cell's number, or NaN if it marks a missing value.
     *
     * @throws NumberFormatException with a clause that says what else it is
     */
    double parse(String cell) {
        observe(cell);
        boolean hasComma = cell.indexOf(',') >= 0;
        String text = (hasComma ? cell.replace(',', '.') : cell).replace('\u2212', '-');
        double value = finiteValue(text);
        if (Double.isNaN(value)) {
            if (MISSING.contains(cell.toLowerCase(Locale.ROOT))) {
                return value;
            }
            throw new NumberFormatException("is not a finite number");
        }
        if (hasComma && decimalMark != ',') {
            throw new NumberFormatException(
                    "is ambiguous: its comma may separate thousands or decimals. Write it without, or with a point");
        }
        if (decimalMark == ',' && cell.indexOf('.') >= 0) {
            throw new NumberFormatException(
                    "is ambiguous: it has a point, but other numbers in the file have decimal commas");
        }
        return value;
    }

    private static double finiteValue(String text) {
        // Java also reads 1d, 1f and hexadecimal, which in a table are text.
        if (text.isEmpty()
                || text.charAt(text.length() - 1) > '9'
                || text.indexOf('x') >= 0
                || text.indexOf('X') >= 0) {
            return Double.NaN;
        }
        try {
            double value = NumberInput.parseDouble(text, true);
            return Double.isFinite(value) ? value : Double.NaN;
        } catch (NumberFormatException notANumber) {
            return Double.NaN;
        }
    }
}
