package dev.epsnet.api.network;

import java.util.Arrays;

/** A sparse matrix and a bias for each of its rows. Entries are numbered row by row. */
public final class SparseAffine implements Layer {
    private final int[] rowEnds;
    private final int[] columns;
    private final double[] weights;
    private final double[] biases;

    private SparseAffine(Builder builder) {
        rowEnds = Arrays.copyOf(builder.rowEnds, builder.rows);
        biases = Arrays.copyOf(builder.biases, builder.rows);
        columns = Arrays.copyOf(builder.columns, builder.entries);
        weights = Arrays.copyOf(builder.weights, builder.entries);
    }

    public int rows() {
        return rowEnds.length;
    }

    /** The number of the row's first entry. */
    public int start(int row) {
        return row == 0 ? 0 : rowEnds[row - 1];
    }

    /** One past the number of the row's last entry. */
    public int end(int row) {
        return rowEnds[row];
    }

    public int column(int entry) {
        return columns[entry];
    }

    public double weight(int entry) {
        return weights[entry];
    }

    public double bias(int row) {
        return biases[row];
    }

    /** Gathers entries one row at a time. */
    public static final class Builder {
        private int[] rowEnds = new int[8];
        private double[] biases = new double[8];
        private int[] columns = new int[16];
        private double[] weights = new double[16];
        private int rows;
        private int entries;

        /** Starts with no rows. */
        public Builder() {}

        /** Adds an entry to the current row. */
        public void add(int column, double weight) {
            if (entries == columns.length) {
                columns = Arrays.copyOf(columns, entries + entries / 2);
                weights = Arrays.copyOf(weights, columns.length);
            }
            columns[entries] = column;
            weights[entries++] = weight;
        }

        /** Ends the current row, and returns its number. */
        public int endRow(double bias) {
            if (rows == rowEnds.length) {
                rowEnds = Arrays.copyOf(rowEnds, rows + rows / 2);
                biases = Arrays.copyOf(biases, rowEnds.length);
            }
            rowEnds[rows] = entries;
            biases[rows] = bias;
            return rows++;
        }

        public SparseAffine build() {
            return new SparseAffine(this);
        }
    }
}
