package dev.epsnet.manifolds.linalg;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/**
 * The orthonormal directions in which some rows spread, widest first. The arrays must not be changed.
 *
 * @param squares for each direction, the sum of the rows' squared parts along it
 */
public record PrincipalComponents(double[] squares, double[][] directions) {
    /** A sum of squares under this fraction of the total, or a length under this fraction of a row's, is rounding. */
    private static final double NOISE = 1e-13;

    private static final int POWER_ROUNDS = 12;

    /** A wide matrix is first narrowed to this many directions more than are wanted. */
    private static final int SPARE_DIRECTIONS = 32;

    private static final int NARROWING_ROUNDS = 2;
    private static final PrincipalComponents NONE = new PrincipalComponents(new double[0], new double[0][]);

    /** Up to that many components about the origin, without those that are zero but for rounding. */
    public static PrincipalComponents of(double[][] rows, int most) {
        int width = rows[0].length;
        if (Math.min(width, rows.length) > 4 * (most + SPARE_DIRECTIONS)) {
            return bySubspaceIteration(rows, most);
        }
        if (width <= rows.length) {
            return ofGram(Matrices.gram(rows), most);
        }
        PrincipalComponents dual = ofGram(Matrices.gram(Matrices.transposed(rows)), most);
        return new PrincipalComponents(
                dual.squares,
                Matrices.scaled(i -> 1 / Math.sqrt(dual.squares[i]), Matrices.product(dual.directions, rows)));
    }

    /**
     * The directions in which points spread about their mean, each found only when it is asked for. A Gram matrix would
     * lose very thin ones, so each is found by power iteration and then taken out of the points.
     */
    public static Stream<double[]> directionsOf(List<double[]> points) {
        double[][] rest = Matrices.offsets(points.toArray(double[][]::new), Vectors.mean(points));
        double floor = NOISE * MathArrays.safeNorm(longest(points));
        return Stream.generate(() -> longest(List.of(rest)))
                .takeWhile(start -> MathArrays.safeNorm(start) > floor)
                .map(start -> removeWidest(rest, start));
    }

    private static double[] removeWidest(double[][] rows, double[] start) {
        double[] direction = unit(start);
        for (int round = 0; round < POWER_ROUNDS; round++) {
            direction = unit(Matrices.combination(Matrices.times(rows, direction), rows));
        }
        for (double[] row : rows) {
            Vectors.addTo(row, -Vectors.dot(row, direction), direction);
        }
        return direction;
    }

    private static double[] longest(List<double[]> rows) {
        return Collections.max(rows, Comparator.comparingDouble(row -> Vectors.dot(row, row)));
    }

    private static double[] unit(double[] vector) {
        return MathArrays.scale(1 / MathArrays.safeNorm(vector), vector);
    }

    private static PrincipalComponents ofGram(double[][] gram, int most) {
        double trace =
                IntStream.range(0, gram.length).mapToDouble(i -> gram[i][i]).sum();
        if (!(trace > Double.MIN_NORMAL)) {
            return NONE;
        }
        SymmetricEigensolver eigen = new SymmetricEigensolver(Matrices.scaled(1 / trace, gram));
        int[] kept = Arrays.stream(OrderStatistics.lowest(MathArrays.scale(-1, eigen.values), most))
                .filter(i -> eigen.values[i] > NOISE)
                .toArray();
        return new PrincipalComponents(
                MathArrays.scale(trace, Vectors.at(eigen.values, kept)), Matrices.at(eigen.vectors, kept));
    }

    /** The start is random, but always the same. */
    private static PrincipalComponents bySubspaceIteration(double[][] rows, int most) {
        SplittableRandom random = new SplittableRandom(0);
        double[][] columns = Matrices.transposed(rows);
        double[][] scores = new double[most + SPARE_DIRECTIONS][];
        Arrays.setAll(scores, i -> random.doubles(rows.length, -1, 1).toArray());
        double[][] basis = orthonormal(Matrices.product(scores, rows));
        for (int round = 0; round < NARROWING_ROUNDS; round++) {
            basis = orthonormal(Matrices.product(orthonormal(Matrices.product(basis, columns)), rows));
        }
        // A second pass mends what rounding did to the weakest directions.
        basis = orthonormal(basis);
        if (basis.length == 0) {
            return NONE;
        }
        PrincipalComponents narrow = ofGram(Matrices.gram(Matrices.transposed(Matrices.product(basis, columns))), most);
        return new PrincipalComponents(narrow.squares, Matrices.product(narrow.directions, basis));
    }

    /** A basis for the span of a few long rows. */
    private static double[][] orthonormal(double[][] rows) {
        return rows.length == 0 ? rows : of(rows, rows.length).directions;
    }

    public int size() {
        return squares.length;
    }

    /** The sum of squares along all the directions. */
    public double total() {
        return Arrays.stream(squares).sum();
    }
}
