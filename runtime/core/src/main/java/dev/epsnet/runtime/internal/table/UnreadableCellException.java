package dev.epsnet.runtime.internal.table;

import dev.epsnet.api.error.Wording;

/** Says what a cell holds in place of what was wanted. Whoever catches it adds the row and the column. */
final class UnreadableCellException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnreadableCellException(String cell, String complaint) {
        super(Wording.quote(CellText.trimmed(cell)) + " " + complaint);
    }
}
