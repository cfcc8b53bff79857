package dev.epsnet.manifolds.cloud;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Which points lie in each of some overlapping cells around centres. A point's gap to a cell is its squared distance to
 * the centre less that to the nearest centre, and the cell holds the point if that gap is under the cell's reach.
 */
public final class OverlappingCells {
    /** A point at the very edge of a cell, where rounding would decide, is left out. */
    private static final double INSIDE = 1 - 1e-9;

    private final int[][] members;
    private final double[][] heights;

    /** Sorts the points into the cells, without a table of all points by all cells. */
    public OverlappingCells(double[][] centres, double[] reaches, double[][] points, Workers workers) {
        int[][] cellsOf = new int[points.length][];
        double[][] gapsOf = new double[points.length][];
        new SquaredDistances(centres).from(points, workers, (point, shifted) -> {
            double least = shifted[OrderStatistics.least(shifted)];
            cellsOf[point] = holding(shifted, least, reaches);
            gapsOf[point] = Vectors.at(shifted, cellsOf[point]);
            Arrays.setAll(gapsOf[point], i -> gapsOf[point][i] - least);
        });
        int[] counts = new int[centres.length];
        Arrays.stream(cellsOf).flatMapToInt(Arrays::stream).forEach(cell -> counts[cell]++);
        members = Arrays.stream(counts).mapToObj(int[]::new).toArray(int[][]::new);
        heights = Arrays.stream(counts).mapToObj(double[]::new).toArray(double[][]::new);
        for (int point = points.length - 1; point >= 0; point--) {
            for (int i = 0; i < cellsOf[point].length; i++) {
                int cell = cellsOf[point][i];
                members[cell][--counts[cell]] = point;
                heights[cell][counts[cell]] = 1 - gapsOf[point][i] / reaches[cell];
            }
        }
    }

    private static int[] holding(double[] shifted, double least, double[] reaches) {
        IntStream.Builder cells = IntStream.builder();
        for (int cell = 0; cell < shifted.length; cell++) {
            if (shifted[cell] - least < INSIDE * reaches[cell]) {
                cells.add(cell);
            }
        }
        return cells.build().toArray();
    }

    public int count(int cell) {
        return members[cell].length;
    }

    /** The indices of the cell's points, ascending. */
    public int[] points(int cell) {
        return members[cell].clone();
    }

    /** The height of each of the cell's points, {@code 1 - gap / reach}: above 0, and 1 in the nearest centre's cell. */
    public double[] heights(int cell) {
        return heights[cell].clone();
    }
}
