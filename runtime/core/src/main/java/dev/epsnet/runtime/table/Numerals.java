package dev.epsnet.runtime.table;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the numbers of one file, which may use a decimal point or a decimal comma but not both. */
final class Numerals {
    static final String NOT_A_NUMBER = "is not a finite number";

    private static final Pattern PLAIN = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern LIKE_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");
    private static final Pattern GROUPED = Pattern.compile("[+-]?\\d{1,3}([.'\\h]\\d{3})++(\\.\\d+)?");
    private static final Set<String> MISSING = Set.of("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "?");
    private static final char UNKNOWN = '?';

    /** The mark that the field separator suggests. Only the other one could be separating thousands. */
    private final char usualMark;

    private char decimalMark = UNKNOWN;

    Numerals(boolean betweenSemicolons) {
        this.usualMark = betweenSemicolons ? ',' : '.';
    }

    static boolean isPlain(String text) {
        return PLAIN.matcher(text).matches();
    }

    /** Whether the cell is a number, with either decimal mark. */
    static boolean isNumber(String cell) {
        return isPlain(normalised(cell));
    }

    /** Learns the decimal mark from a cell, if the cell settles it. */
    void observe(String cell) {
        if (decimalMark == UNKNOWN) {
            char mark = markOf(cell);
            String text = normalised(cell);
            if (isPlain(text)
                    && (mark == usualMark || !LIKE_THOUSANDS.matcher(text).matches())) {
                decimalMark = mark;
            }
        }
    }

    /**
     * The cell's number, or NaN if it marks a missing value.
     *
     * @throws NumberFormatException with a clause that says what else it is
     */
    double parse(String cell) {
        // Once the mark is known to be a point, a cell that Java reads as it stands needs no closer look.
        double plain = decimalMark == '.' ? finiteValue(cell) : Double.NaN;
        return Double.isNaN(plain) ? parseClosely(Layout.trimmed(cell)) : plain;
    }

    private double parseClosely(String cell) {
        observe(cell);
        double value = finiteValue(normalised(cell));
        if (Double.isNaN(value)) {
            if (MISSING.contains(cell.toLowerCase(Locale.ROOT))) {
                return value;
            }
            throw new NumberFormatException(
                    GROUPED.matcher(normalised(cell)).matches()
                            ? "has thousands separators. Write it without them"
                            : NOT_A_NUMBER);
        }
        char mark = markOf(cell);
        if (mark != UNKNOWN && mark != decimalMark) {
            throw new NumberFormatException("is ambiguous: its " + nameOf(mark)
                    + " may separate thousands or decimals"
                    + (decimalMark == UNKNOWN ? "" : ", and other numbers have a decimal " + nameOf(decimalMark))
                    + ". Write it without, or with a " + nameOf(mark == '.' ? ',' : '.'));
        }
        return value;
    }

    private static char markOf(String cell) {
        if (cell.indexOf(',') >= 0) {
            return ',';
        }
        return cell.indexOf('.') >= 0 ? '.' : UNKNOWN;
    }

    private static String nameOf(char mark) {
        return mark == '.' ? "point" : "comma";
    }

    private static String normalised(String cell) {
        return cell.replace(',', '.').replace('\u2212', '-');
    }

    private static boolean isHexMark(char character) {
        return character == 'x' || character == 'X';
    }

    private static double finiteValue(String text) {
        // Java also reads 1d, 1f and hexadecimal, which in a table are text.
        int length = text.length();
        if (length == 0
                || text.charAt(0) <= ' '
                || text.charAt(0) > '9'
                || text.charAt(length - 1) <= ' '
                || text.charAt(length - 1) > '9'
                || (length > 2 && (isHexMark(text.charAt(1)) || isHexMark(text.charAt(2))))) {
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
