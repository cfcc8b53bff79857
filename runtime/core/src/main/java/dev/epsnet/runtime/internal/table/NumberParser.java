package dev.epsnet.runtime.internal.table;

import com.fasterxml.jackson.core.io.NumberInput;
import com.google.common.base.CharMatcher;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of one file, which may use a decimal point or a decimal comma but not both. */
final class NumberParser {
    static final String NOT_A_NUMBER = "is not a finite number";

    /** Fortran also writes D or Q before an exponent, and no letter before one of three digits. */
    private static final Pattern UNGROUPED = Pattern.compile("(?<digits>[+-]?(\\d++[.,]?\\d*+|[.,]\\d++))"
            + "([eEdDqQ](?<exponent>[+-]?\\d++)|(?<=[.,]\\d{2,40})(?<bare>[+-][1-3]\\d\\d))?");

    /** A plain space does not group, since it may part two numbers. */
    private static final Pattern GROUPED = Pattern.compile(
            "[+-]?[1-9]\\d{0,2}(?<group>[.,'\u2019\u00A0\u2009\u202F])\\d{3}(\\k<group>\\d{3})*+((?!\\k<group>)[.,]\\d++)?");

    private static final Pattern SPACED = Pattern.compile("[+-]?\\d{1,3}( \\d{3})++([.,]\\d++)?");
    private static final Pattern ACCOUNTING = Pattern.compile("\\([\\d.,]++\\)|[\\d.,]++-");

    /** As programs write them, and spreadsheets in the commoner languages. */
    private static final Set<String> TRUE =
            Set.of("true", "t", ".true.", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "истина");

    private static final Set<String> FALSE =
            Set.of("false", "f", ".false.", "falsch", "faux", "falso", "onwaar", "ложь");

    private static final Pattern MISSING = Pattern.compile(
            "|[-\u2013\u2014?.]|--|n/?a|n\\.a\\.|nat|null|none|missing|\\\\n|<(na|missing|undefined)>"
                    // The spellings of NaN in C libraries, and a spreadsheet's error values.
                    + "|[+-]?(nan(\\(\\w*\\))?|1\\.#(ind|qnan)0*)"
                    + "|#(n/?[abdv]|n/a n/a|н/д)|#[¡¿]?(\\p{Lu}|[/0])++[!?]",
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

    private static final CharMatcher FULL_WIDTH = CharMatcher.inRange('\uFF0B', '\uFF19');
    private static final char UNKNOWN = '?';

    /** The mark that the field separator suggests. Only the other one could be separating thousands. */
    private final char usualMark;

    private char decimalMark = UNKNOWN;

    /** Whether some number can only be read with the other mark between thousands. */
    private boolean groupsThousands;

    NumberParser(boolean betweenSemicolons) {
        this.usualMark = betweenSemicolons ? ',' : '.';
    }

    /** Whether the cell is a number in digits, with either decimal mark. */
    static boolean isNumber(String cell) {
        String text = normalised(cell);
        return UNGROUPED.matcher(text).matches() || GROUPED.matcher(text).matches();
    }

    /** Whether the cell is a number or a truth value. */
    static boolean isValue(String cell) {
        return isNumber(cell) || !Double.isNaN(truth(CellText.trimmed(cell)));
    }

    static boolean isMissing(String cell) {
        return MISSING.matcher(CellText.trimmed(cell)).matches();
    }

    /** Learns the decimal mark from a cell, if the cell settles it. */
    void observe(String cell) {
        if (decimalMark != UNKNOWN && (groupsThousands || cell.indexOf(otherThan(decimalMark)) < 0)) {
            return;
        }
        String text = normalised(cell);
        ParsedNumber ungrouped = ungrouped(text);
        ParsedNumber grouped = grouped(text);
        if (ungrouped != null && (grouped == null || ungrouped.mark == usualMark)) {
            decimalMark = decimalMark == UNKNOWN ? ungrouped.mark : decimalMark;
        } else if (ungrouped == null && grouped != null) {
            decimalMark = decimalMark == UNKNOWN ? grouped.mark : decimalMark;
            groupsThousands |= decimalMark != UNKNOWN && text.indexOf(otherThan(decimalMark)) >= 0 && agrees(grouped);
        }
    }

    /**
     * The cell's number, or NaN if it marks a missing value.
     *
     * @throws UnreadableCellException if it is neither
     */
    double parse(String cell) {
        // Most cells have no mark but the file's own, and need no closer look.
        boolean isUsual = cell.indexOf(decimalMark == '.' ? ',' : '.') < 0
                && (decimalMark != UNKNOWN || cell.indexOf(',') < 0)
                && cell.indexOf('D') < 0;
        double value = isUsual ? finiteValue(decimalMark == ',' ? cell.replace(',', '.') : cell) : Double.NaN;
        return Double.isNaN(value) ? parseClosely(CellText.trimmed(cell)) : value;
    }

    private double parseClosely(String cell) {
        double truth = truth(cell);
        if (!Double.isNaN(truth) || isMissing(cell)) {
            return truth;
        }
        observe(cell);
        String text = normalised(cell);
        ParsedNumber reading = ungrouped(text);
        if (reading == null || (groupsThousands && !agrees(reading))) {
            ParsedNumber grouped = grouped(text);
            reading = grouped == null ? reading : grouped;
        }
        if (reading == null || Double.isNaN(reading.value)) {
            throw new UnreadableCellException(cell, complaint(text));
        }
        if (!agrees(reading)) {
            throw new UnreadableCellException(
                    cell,
                    "is ambiguous: its " + nameOf(reading.mark) + " may separate thousands or decimals"
                            + (decimalMark == UNKNOWN
                                    ? ""
                                    : ", and other numbers have a decimal " + nameOf(decimalMark))
                            + ". Write it without, or with a " + nameOf(otherThan(reading.mark)));
        }
        return reading.value;
    }

    private static String complaint(String text) {
        if (SPACED.matcher(text).matches()) {
            return "may be several numbers, or have spaces between thousands. Write it without them";
        }
        return ACCOUNTING.matcher(text).matches()
                ? "may be a negative number. If so, write it with a minus sign in front"
                : NOT_A_NUMBER;
    }

    /** A cell's value, if the file's decimal mark is this one. A whole number may do with either. */
    private record ParsedNumber(double value, char mark) {}

    private boolean agrees(ParsedNumber reading) {
        return reading.mark == UNKNOWN || reading.mark == decimalMark;
    }

    private static @Nullable ParsedNumber ungrouped(String text) {
        Matcher parts = UNGROUPED.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        String exponent = parts.group("exponent") == null ? parts.group("bare") : parts.group("exponent");
        return new ParsedNumber(
                finiteValue(parts.group("digits").replace(',', '.') + "e" + (exponent == null ? "0" : exponent)),
                markOf(text));
    }

    private static @Nullable ParsedNumber grouped(String text) {
        Matcher parts = GROUPED.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        String group = parts.group("group");
        String digits = text.replace(group, "");
        return new ParsedNumber(
                finiteValue(digits.replace(',', '.')),
                markOf(group) == UNKNOWN ? markOf(digits) : otherThan(markOf(group)));
    }

    private static double truth(String cell) {
        String word = cell.toLowerCase(Locale.ROOT);
        if (TRUE.contains(word)) {
            return 1;
        }
        return FALSE.contains(word) ? 0 : Double.NaN;
    }

    private static char markOf(String cell) {
        if (cell.indexOf(',') >= 0) {
            return ',';
        }
        return cell.indexOf('.') >= 0 ? '.' : UNKNOWN;
    }

    private static char otherThan(char mark) {
        return mark == '.' ? ',' : '.';
    }

    private static String nameOf(char mark) {
        return mark == '.' ? "point" : "comma";
    }

    /** With the typographic minus, and the full-width digits and signs of East Asian keyboards, in ASCII. */
    private static String normalised(String cell) {
        char[] text = CellText.trimmed(cell).replace('\u2212', '-').toCharArray();
        for (int i = 0; i < text.length; i++) {
            text[i] = FULL_WIDTH.matches(text[i]) ? (char) (text[i] - '\uFF10' + '0') : text[i];
        }
        return new String(text);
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
