package dev.epsnet.runtime.table;

import java.io.IOException;
import java.util.List;

/** The rows of a table in some format, one at a time. */
interface Cells {
    List<String> header();

    /** Says which columns will be read as numbers, before any row is. */
    default void expectNumbers(int[] columns) {}

    /** Moves to the next row, if there is one. */
    boolean advance() throws IOException;

    /**
     * The number in a column of this row, or NaN if it is missing.
     *
     * @throws NumberFormatException with a clause that says what the cell is instead
     */
    double number(int column);

    String text(int column);

    /** Where this row is, for messages. */
    String place();
}
