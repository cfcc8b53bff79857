package dev.epsnet.manifolds.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.SingularValueDecomposition;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;

/** Holds the fast dense routines to Hipparchus's. */
class LinearAlgebraTest {
    @Property(tries = 30, seed = "1")
    void productsAgreeWithHipparchus(
            @ForAll @IntRange(min = 1, max = 140) int rows, @ForAll @IntRange(min = 1, max = 70) int columns) {
        double[][] left = random(rows, columns, 1);
        double[][] right = random(columns, 1 + 9 * rows, 2);
        assertClose(Matrices.product(left, right), matrix(left).multiply(matrix(right)));
        assertClose(Matrices.gram(left), matrix(left).transposeMultiply(matrix(left)));
    }

    @Property(tries = 30, seed = "2")
    void choleskySolvesTheShiftedSystem(@ForAll @IntRange(min = 1, max = 40) int size) {
        double[][] gram = Matrices.gram(random(1 + size / 2, size, 3));
        double[] added = new SplittableRandom(4).doubles(size, 0.1, 1).toArray();
        RealMatrix shifted = matrix(gram).add(MatrixUtils.createRealDiagonalMatrix(added));
        CholeskyFactor cholesky = new CholeskyFactor(gram, added);
        double[][] sides = random(size, 3, 5);
        assertThat(shifted.operate(cholesky.solve(added))).containsExactly(added, within(1e-10));
        assertClose(sides, new CholeskyDecomposition(shifted).getL().multiply(matrix(cholesky.forward(sides))));
    }

    @Property(tries = 40, seed = "3")
    void aSpectrumIsTheSquaredSingularValues(
            @ForAll @IntRange(min = 1, max = 40) int rows, @ForAll @IntRange(min = 1, max = 40) int columns) {
        double[][] points = random(rows, columns, 6);
        PrincipalComponents components = PrincipalComponents.of(points, columns);
        assertThat(components.size()).isEqualTo(Math.min(rows, columns));
        assertPrincipal(points, components, 1e-9);
    }

    @Test
    void aWideMatrixOfLowRankGivesJustItsComponents() {
        double[][] points = Matrices.product(random(200, 5, 7), random(5, 300, 8));
        for (int most : new int[] {8, 300}) {
            PrincipalComponents components = PrincipalComponents.of(points, most);
            assertThat(components.size()).isEqualTo(5);
            assertPrincipal(points, components, 1e-7);
        }
    }

    @Test
    void repeatedAndZeroEigenvaluesAreNoObstacle() {
        assertThat(PrincipalComponents.of(Matrices.identity(9), 9).total()).isCloseTo(9, within(1e-12));
        assertThat(PrincipalComponents.of(new double[4][4], 4).size()).isZero();
    }

    @Property(tries = 50, seed = "4")
    void theLowestPlacesAreThoseOfASort(@ForAll @IntRange(min = 1, max = 60) int count) {
        double[] values =
                new SplittableRandom(count).ints(40, 0, 15).asDoubleStream().toArray();
        assertThat(OrderStatistics.lowest(values, count))
                .containsExactly(IntStream.range(0, 40)
                        .boxed()
                        .sorted(Comparator.comparingDouble(i -> values[i]))
                        .limit(count)
                        .mapToInt(Integer::intValue)
                        .toArray());
    }

    private static void assertPrincipal(double[][] points, PrincipalComponents components, double tolerance) {
        double[] singular = new SingularValueDecomposition(matrix(points)).getSingularValues();
        RealMatrix gram = matrix(points).transposeMultiply(matrix(points));
        double[][] vectors = components.directions();
        for (int i = 0; i < components.size(); i++) {
            assertThat(components.squares()[i]).isCloseTo(singular[i] * singular[i], within(tolerance));
            assertThat(MathArrays.safeNorm(vectors[i])).isCloseTo(1, within(tolerance));
            assertThat(gram.operate(vectors[i]))
                    .containsExactly(MathArrays.scale(components.squares()[i], vectors[i]), within(tolerance));
        }
    }

    private static void assertClose(double[][] actual, RealMatrix expected) {
        assertThat(matrix(actual).subtract(expected).getNorm1()).isLessThan(1e-10);
    }

    private static RealMatrix matrix(double[][] rows) {
        return MatrixUtils.createRealMatrix(rows);
    }

    private static double[][] random(int rows, int columns, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return Stream.generate(() -> random.doubles(columns, -1, 1).toArray())
                .limit(rows)
                .toArray(double[][]::new);
    }
}
