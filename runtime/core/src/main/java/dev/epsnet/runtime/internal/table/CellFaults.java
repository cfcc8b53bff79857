package dev.epsnet.runtime.internal.table;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The first cell that could not be read in each column, so that one message can name every column at fault. */
final class CellFaults {
    private static final int MOST_DESCRIBED = 10;

    private final Map<String, String> byColumn = new LinkedHashMap<>();
    private boolean hasMissing;

    boolean isEmpty() {
        return byColumn.isEmpty();
    }

    boolean has(String column) {
        return byColumn.containsKey(column);
    }

    void add(String column, String place, String complaint) {
        byColumn.putIfAbsent(column, place + ", column " + Wording.quote(column) + ": " + complaint + ".");
    }

    void addMissing(String column, String place) {
        add(
                column,
                place,
                "the value is missing" + (hasMissing ? "" : ". With --allow-missing, such a row is skipped"));
        hasMissing = true;
    }

    /** @param optional the columns that the user could leave out */
    BadInputException refusal(String file, Set<String> optional) {
        List<String> columns = List.copyOf(byColumn.keySet());
        StringBuilder message = new StringBuilder(file + ", ");
        message.append(byColumn.values().stream().limit(MOST_DESCRIBED).collect(Collectors.joining(" Also ")));
        if (columns.size() > MOST_DESCRIBED) {
            message.append(" Also at fault: " + CellText.listed(columns.subList(MOST_DESCRIBED, columns.size())) + ".");
        }
        List<String> flags = columns.stream()
                .filter(optional::contains)
                .map(column -> " --ignore " + Wording.quote(column))
                .toList();
        if (flags.size() > MOST_DESCRIBED) {
            message.append(" --ignore PATTERN leaves columns out.");
        } else if (!flags.isEmpty()) {
            message.append(
                    String.join("", flags) + " leaves the " + (flags.size() == 1 ? "column" : "columns") + " out.");
        }
        return new BadInputException(message.toString());
    }
}
