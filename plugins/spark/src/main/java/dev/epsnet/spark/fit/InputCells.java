package dev.epsnet.spark.fit;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.ColumnStatistics;
import dev.epsnet.manifolds.cloud.KMeans;
import dev.epsnet.manifolds.cloud.NearDuplicates;
import dev.epsnet.manifolds.cloud.SquaredDistances;
import dev.epsnet.manifolds.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.hipparchus.util.MathArrays;

/** Divides the space of inputs, and orders each part, so that near-duplicates come to lie side by side. */
final class InputCells implements Serializable {
    private static final long serialVersionUID = 1;

    /** In deviations. At this distance two points outweigh a whole block's spread. */
    private static final double FAR = 1e3;

    private final double[] origin;
    private final double[] factors;
    private final double[][] centres;
    private final double[] direction;

    /** Up to that many cells, which share out the landmarks about evenly. */
    InputCells(double[][] landmarks, int count, Workers workers) {
        ColumnStatistics columns = new ColumnStatistics(landmarks);
        this.origin = columns.means();
        this.factors = columns.standardising();
        this.centres = KMeans.of(columns.centred(landmarks, factors), count, 0, workers);
        this.direction = new SplittableRandom(0).doubles(origin.length, -1, 1).toArray();
    }

    /** Each row's cell. A row may have more numbers after its inputs. */
    int[] of(double[][] rows) {
        double[][] points = Arrays.stream(rows).map(this::standardised).toArray(double[][]::new);
        return new SquaredDistances(centres).nearest(points, Workers.SERIAL);
    }

    /** Where a row comes in its cell. Rows with equal inputs are level. */
    long position(double[] row) {
        long bits = Double.doubleToLongBits(Vectors.dot(standardised(row), direction));
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }

    private double[] standardised(double[] row) {
        return ColumnStatistics.centred(row, origin, factors);
    }

    /** For each of some points of one cell, the first in its group of replicates. */
    int[] replicates(double[][] points) {
        // Columns are measured in their deviations. Two far points make those the table's, and not this cell's.
        double[] step = Arrays.stream(factors)
                .map(factor -> factor > 0 ? FAR / factor : 0)
                .toArray();
        double[][] widened = Arrays.copyOf(points, points.length + 2);
        widened[points.length] = MathArrays.ebeAdd(origin, step);
        widened[points.length + 1] = MathArrays.ebeSubtract(origin, step);
        return Arrays.copyOf(NearDuplicates.near(widened, Workers.SERIAL), points.length);
    }
}
