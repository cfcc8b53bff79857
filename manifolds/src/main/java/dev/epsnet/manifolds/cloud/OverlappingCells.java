package dev.epsnet.manifolds.cloud;

import dev.epsnet.api.spi.Workers;
import java.util.Arrays;

/**
 * Overlapping cells around centres. A point's gap to a cell is its squared distance to the centre less that to the
 * nearest centre, and the cell holds the point if that gap is under its reach.
 */
public final class OverlappingCells {
    /** A point at the very edge of a cell, where rounding would decide, is left out. */
    private static final double INSIDE = 1 - 1e-9;

    private final SquaredDistances distances;
    private final double[] reaches;

    public OverlappingCells(SquaredDistances distances, double[] reaches) {
        this.distances = distances;
        this.reaches = reaches.clone();
    }

    /** Sorts the points into the cells, without a table of all points by all cells. */
    public CellMembers of(double[][] points, Workers workers) {
        int[][] cells = new int[points.length][];
        double[][] heights = new double[points.length][];
        distances.from(points, workers, (point, shifted) -> {
            double least = shifted[SquaredDistances.least(shifted)];
            int[] open = open(shifted, least);
            cells[point] = open;
            heights[point] = new double[open.length];
            for (int i = 0; i < open.length; i++) {
                heights[point][i] = 1 - (shifted[open[i]] - least) / reaches[open[i]];
            }
        });
        return new CellMembers(cells, heights, reaches.length);
    }

    private int[] open(double[] shifted, double least) {
        int[] open = new int[8];
        int count = 0;
        for (int cell = 0; cell < shifted.length; cell++) {
            if (shifted[cell] - least < INSIDE * reaches[cell]) {
                open = count < open.length ? open : Arrays.copyOf(open, 2 * count);
                open[count++] = cell;
            }
        }
        return Arrays.copyOf(open, count);
    }

    /** Which points each cell holds. */
    public static final class CellMembers {
        private final int[] starts;
        private final int[] points;
        private final double[] heights;

        private CellMembers(int[][] cellsOfPoints, double[][] heightsOfPoints, int cells) {
            this.starts = new int[cells + 1];
            for (int[] open : cellsOfPoints) {
                for (int cell : open) {
                    starts[cell]++;
                }
            }
            for (int cell = 1; cell <= cells; cell++) {
                starts[cell] += starts[cell - 1];
            }
            this.points = new int[starts[cells]];
            this.heights = new double[points.length];
            for (int point = cellsOfPoints.length - 1; point >= 0; point--) {
                for (int i = 0; i < cellsOfPoints[point].length; i++) {
                    int place = --starts[cellsOfPoints[point][i]];
                    points[place] = point;
                    heights[place] = heightsOfPoints[point][i];
                }
            }
        }

        public int count(int cell) {
            return starts[cell + 1] - starts[cell];
        }

        /** The cell's points, ascending. */
        public int[] points(int cell) {
            return Arrays.copyOfRange(points, starts[cell], starts[cell + 1]);
        }

        /** For each of the cell's points, {@code 1 - gap / reach}: above 0, and 1 in the nearest centre's cell. */
        public double[] heights(int cell) {
            return Arrays.copyOfRange(heights, starts[cell], starts[cell + 1]);
        }
    }
}
