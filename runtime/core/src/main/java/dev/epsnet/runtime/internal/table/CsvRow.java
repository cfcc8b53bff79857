package dev.epsnet.runtime.internal.table;

import java.util.List;

/**
 * A record of a CSV file. An empty line has no cells.
 *
 * @param line the line on which it starts
 * @param quotedCells how many of its cells were in quotes
 */
record CsvRow(long line, List<String> cells, boolean startsQuoted, int quotedCells) {
    static final CsvRow EMPTY = new CsvRow(0, List.of(), false, 0);

    int width() {
        return cells.size();
    }

    /** Past the row's end, cells are empty. */
    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    String first() {
        return CellText.trimmed(cell(0));
    }

    List<String> trimmedCells() {
        return cells.stream().map(CellText::trimmed).toList();
    }

    boolean isBlankFrom(int first) {
        for (int column = first; column < cells.size(); column++) {
            if (!CellText.trimmed(cells.get(column)).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** Whether it is a blank line or a row of bare separators. Quotes show that a value was meant. */
    boolean isSpacer() {
        return quotedCells == 0 && isBlankFrom(0);
    }

    /** Whether it starts as a comment does. A spreadsheet's {@code #N/A} does not. */
    boolean hasCommentMark() {
        String first = first();
        return !startsQuoted && (first.startsWith("#") || first.startsWith("%")) && !NumberParser.isMissing(first);
    }

    boolean hasNumber() {
        return cells.stream().anyMatch(NumberParser::isValue);
    }
}
