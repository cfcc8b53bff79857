package dev.epsnet.runtime.internal.table;

/** Says what a cell holds in place of what was wanted. Whoever catches it adds the row and the column. */
final class UnreadableCellException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnreadableCellException(String cell, String complaint) {
        super(CellText.quoted(CellText.trimmed(cell)) + " " + complaint);
    }
}
