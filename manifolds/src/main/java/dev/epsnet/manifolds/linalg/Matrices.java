package dev.epsnet.manifolds.linalg;

import dev.epsnet.api.error.Interruption;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import org.hipparchus.util.MathArrays;

/**
 * Dense products on arrays of rows. All come down to one loop that the JIT vectorises, which makes them several times
 * as fast as Hipparchus's.
 */
public final class Matrices {
    /** A tile of this many rows and columns of the right factor stays in the cache while it is used. */
    private static final int TILE_ROWS = 64;

    private static final int TILE_COLUMNS = 1024;

    private Matrices() {}

    public static double[][] identity(int size) {
        double[][] identity = new double[size][size];
        for (int i = 0; i < size; i++) {
            identity[i][i] = 1;
        }
        return identity;
    }

    /** The image of each row. */
    public static double[][] map(double[][] rows, UnaryOperator<double[]> function) {
        return Arrays.stream(rows).map(function).toArray(double[][]::new);
    }

    /** The rows at those indices, which are shared and not copied. */
    public static double[][] at(double[][] rows, int[] indices) {
        return Arrays.stream(indices).mapToObj(index -> rows[index]).toArray(double[][]::new);
    }

    public static double[] column(double[][] rows, int index) {
        double[] column = new double[rows.length];
        for (int row = 0; row < column.length; row++) {
            column[row] = rows[row][index];
        }
        return column;
    }

    public static double[][] scaled(double factor, double[][] rows) {
        return map(rows, row -> MathArrays.scale(factor, row));
    }

    /** Each row times the factor for its index. */
    public static double[][] scaled(IntToDoubleFunction factors, double[][] rows) {
        double[][] scaled = new double[rows.length][];
        Arrays.setAll(scaled, row -> MathArrays.scale(factors.applyAsDouble(row), rows[row]));
        return scaled;
    }

    /** Each row less the origin. */
    public static double[][] offsets(double[][] rows, double[] origin) {
        return map(rows, row -> MathArrays.ebeSubtract(row, origin));
    }

    public static double[][] transposed(double[][] matrix) {
        double[][] transposed = new double[matrix[0].length][matrix.length];
        for (int first = 0; first < matrix.length; first += TILE_ROWS) {
            int end = Math.min(matrix.length, first + TILE_ROWS);
            for (int column = 0; column < transposed.length; column++) {
                for (int row = first; row < end; row++) {
                    transposed[column][row] = matrix[row][column];
                }
            }
        }
        return transposed;
    }

    /** It is fastest where the right factor's rows are long. */
    public static double[][] product(double[][] left, double[][] right) {
        double[][] product = new double[left.length][right[0].length];
        addProduct(product, left, right);
        return product;
    }

    /** Adds the product to as many rows of the sum as the left factor has. */
    public static void addProduct(double[][] sum, double[][] left, double[][] right) {
        int columns = right[0].length;
        for (int from = 0; from < columns; from += TILE_COLUMNS) {
            int to = Math.min(columns, from + TILE_COLUMNS);
            for (int first = 0; first < right.length; first += TILE_ROWS) {
                Interruption.check();
                int end = Math.min(right.length, first + TILE_ROWS);
                for (int row = 0; row < left.length; row++) {
                    addCombination(sum[row], left[row], right, first, end, from, to);
                }
            }
        }
    }

    /** The sum of the rows, each times its weight. */
    public static double[] combination(double[] weights, double[][] rows) {
        double[] sum = new double[rows[0].length];
        addCombination(sum, weights, rows, 0, weights.length, 0, sum.length);
        return sum;
    }

    /** Each row's dot product with the vector. */
    public static double[] times(double[][] rows, double[] vector) {
        double[] products = new double[rows.length];
        Arrays.setAll(products, row -> Vectors.dot(rows[row], vector));
        return products;
    }

    /** The dot products of all pairs of columns. */
    public static double[][] gram(double[][] rows) {
        int size = rows[0].length;
        double[][] gram = new double[size][size];
        double[] weights = new double[rows.length];
        for (int first = 0; first < rows.length; first += TILE_ROWS) {
            Interruption.check();
            int end = Math.min(rows.length, first + TILE_ROWS);
            for (int column = 0; column < size; column++) {
                for (int row = first; row < end; row++) {
                    weights[row] = rows[row][column];
                }
                addCombination(gram[column], weights, rows, first, end, 0, column + 1);
            }
        }
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < i; j++) {
                gram[j][i] = gram[i][j];
            }
        }
        return gram;
    }

    /** Adds the rows from {@code first} to before {@code end}, each times its weight, in one stretch of columns. */
    public static void addCombination(
            double[] sum, double[] weights, double[][] rows, int first, int end, int from, int to) {
        int row = first;
        for (; row + 4 <= end; row += 4) {
            addFour(sum, weights, rows, row, from, to);
        }
        for (; row < end; row++) {
            addOne(sum, weights[row], rows[row], from, to);
        }
    }

    private static void addFour(double[] sum, double[] weights, double[][] rows, int row, int from, int to) {
        double p = weights[row];
        double q = weights[row + 1];
        double r = weights[row + 2];
        double s = weights[row + 3];
        double[] a = rows[row];
        double[] b = rows[row + 1];
        double[] c = rows[row + 2];
        double[] d = rows[row + 3];
        for (int i = from; i < to; i++) {
            sum[i] += (p * a[i] + q * b[i]) + (r * c[i] + s * d[i]);
        }
    }

    private static void addOne(double[] sum, double weight, double[] row, int from, int to) {
        for (int i = from; i < to; i++) {
            sum[i] += weight * row[i];
        }
    }
}
