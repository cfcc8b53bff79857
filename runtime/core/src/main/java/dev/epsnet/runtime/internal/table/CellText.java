package dev.epsnet.runtime.internal.table;

import com.google.common.base.CharMatcher;
import dev.epsnet.api.error.Wording;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The text of cells, as it is compared and as messages show it. */
public final class CellText {
    /** Controls, and the invisible characters that break a line or turn its direction. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}\\uFFFF]");

    private static final int MOST_LISTED = 100;

    private CellText() {}

    public static String trimmed(String cell) {
        boolean isTrim =
                !cell.isEmpty() && isVisibleAscii(cell.charAt(0)) && isVisibleAscii(cell.charAt(cell.length() - 1));
        return isTrim ? cell : CharMatcher.whitespace().trimFrom(cell);
    }

    private static boolean isVisibleAscii(char character) {
        return character > ' ' && character <= '~';
    }

    static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll("\uFFFD");
    }

    static String quoted(String cell) {
        return Wording.quote(printable(cell));
    }

    /** The names in quotes. Only a list too long to act on is cut short. */
    static String listed(List<String> names) {
        return names.stream().limit(MOST_LISTED).map(CellText::quoted).collect(Collectors.joining(", "))
                + (names.size() > MOST_LISTED ? " and " + Wording.count(names.size() - MOST_LISTED) + " more" : "");
    }
}
