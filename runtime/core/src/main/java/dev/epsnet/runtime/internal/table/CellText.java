package dev.epsnet.runtime.internal.table;

import com.google.common.base.CharMatcher;
import dev.epsnet.api.error.Wording;
import java.util.List;
import java.util.stream.Collectors;

/** The text of cells, as it is compared and as messages show it. */
public final class CellText {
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

    /** The names in quotes. Only a list too long to act on is cut short. */
    static String listed(List<String> names) {
        return names.stream().limit(MOST_LISTED).map(Wording::quote).collect(Collectors.joining(", "))
                + (names.size() > MOST_LISTED ? " and " + Wording.count(names.size() - MOST_LISTED) + " more" : "");
    }
}
