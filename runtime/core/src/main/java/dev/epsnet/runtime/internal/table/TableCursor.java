package dev.epsnet.runtime.internal.table;

import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;

/** The rows of a table in some format, one at a time. */
interface TableCursor {
    int MAX_COLUMNS = 1 << 17;

    static void requireNarrow(long columns, String name) {
        if (columns > MAX_COLUMNS) {
            throw new OutOfReachException(
                    name + " has more than the limit of " + Wording.count(MAX_COLUMNS) + " columns.");
        }
    }

    List<String> header();

    /** Says which columns will be read as numbers, before any row is. */
    default void expectNumbers(int[] columns) {}

    /** The line that is passed over because it seems to give those columns' units. */
    default OptionalLong unitsLine() {
        return OptionalLong.empty();
    }

    /** Moves to the next row, if there is one. */
    boolean advance() throws IOException;

    /**
     * The number in a column of this row, or NaN if it is missing.
     *
     * @throws UnreadableCellException if it holds something else
     */
    double number(int column);

    /**
     * The text in a column of this row.
     *
     * @throws UnreadableCellException if part of it would be lost
     */
    String text(int column);

    /** Where this row is, for messages. */
    String place();
}
