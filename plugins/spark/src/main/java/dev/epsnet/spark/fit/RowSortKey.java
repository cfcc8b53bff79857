package dev.epsnet.spark.fit;

import java.io.Serializable;

/** Where a row comes in the one order that all copies of a table share. Only identical rows have the same place. */
final class RowSortKey implements Comparable<RowSortKey>, Serializable {
    private static final long serialVersionUID = 1;

    final int cell;

    /** The row's group if it has a label, and otherwise its {@link InputCells#position}. */
    final long position;

    /** The hash of the whole row. */
    final long content;

    RowSortKey(int cell, long position, long content) {
        this.cell = cell;
        this.position = position;
        this.content = content;
    }

    @Override
    public int compareTo(RowSortKey other) {
        if (cell != other.cell) {
            return Integer.compare(cell, other.cell);
        }
        return position != other.position
                ? Long.compare(position, other.position)
                : Long.compare(content, other.content);
    }
}
