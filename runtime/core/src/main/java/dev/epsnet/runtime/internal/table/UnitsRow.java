package dev.epsnet.runtime.internal.table;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Tells a row of units under a header from a first row of data that has gone wrong. */
final class UnitsRow {
    private static final String SYMBOL = "[pnuµμmcdhkMG]?(m|g|s|A|K|mol|Hz|N|Pa|J|Wh?|e?V|Ω|[Oo]hm|[lL]|bar|rad|cal|B)"
            + "|[°º] ?[CFK]?|deg ?[CF]?|C|%|‰|h|hr|min|sec|yr|ft|in|lbs?|psi|atm|mmHg|rpm|pp[mb]|mph|USD|EUR"
            + "|(second|minute|hour|day|year|degree|radian|met(er|re)|gram|volt|unit|count)s?|percent|[Kk]elvin";
    private static final String POWER = "(" + SYMBOL + ")(\\^?-?\\d|[²³])?";

    /** Words in brackets, a dash for a pure number, or a product or quotient of common units. */
    private static final Pattern UNIT =
            Pattern.compile("\\[.*]|\\((-|1|.*[\\p{L}%°].*)\\)|[-$€£]|(1/)?" + POWER + "([/*·. ]" + POWER + ")*");

    private static final int LONGEST_UNIT = 40;

    private UnitsRow() {}

    /** Whether each cell is empty or a well-known unit, whatever the columns are for. */
    static boolean isEvident(CsvRow row) {
        return row.trimmedCells().stream().allMatch(cell -> cell.isEmpty() || isUnit(cell));
    }

    /**
     * Whether the row has no number, and in the columns of numbers has a well-known unit or several different words.
     * One unknown word may as well be a fault, and dashes alone may be missing values.
     */
    static boolean isLikely(CsvRow row, int[] numberColumns) {
        if (row.cells().stream().anyMatch(NumberParser::isNumber)) {
            return false;
        }
        List<String> words = Arrays.stream(numberColumns)
                .mapToObj(column -> CellText.trimmed(row.cell(column)))
                .filter(cell -> !NumberParser.isMissing(cell) && !NumberParser.isValue(cell))
                .distinct()
                .toList();
        return words.stream().anyMatch(UnitsRow::isUnit)
                || (words.size() > 1 && words.stream().allMatch(UnitsRow::isWord));
    }

    private static boolean isUnit(String cell) {
        return cell.length() <= LONGEST_UNIT && UNIT.matcher(cell).matches();
    }

    /** An amount such as $5, 5% or -Inf is not. */
    private static boolean isWord(String cell) {
        return Character.isLetter(cell.charAt(0)) && !cell.regionMatches(true, 0, "inf", 0, 3);
    }
}
