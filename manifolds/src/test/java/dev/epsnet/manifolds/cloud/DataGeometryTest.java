package dev.epsnet.manifolds.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Dimension;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.PrincipalComponents;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataGeometryTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void aCircleListedThreeTimesHasOneDimension() {
        double[][] circle = sphere(1000, 2);
        Dimension dimension = estimate(
                Stream.of(circle, circle, circle).flatMap(Arrays::stream).toArray(double[][]::new));
        assertThat(dimension.estimate()).isEqualTo(1);
        assertThat(dimension.duplicates()).isEqualTo(2000);
        assertThat(dimension.likelihood()).isCloseTo(1, within(0.05));
    }

    @Test
    void twoNnIsTheLikelihoodForm() {
        assertThat(estimate(new double[][] {{0}, {1}, {3}, {7}, {15}}).twoNn()).isCloseTo(1.662149, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "2, 0", "3, 0", "1, 0.02", "2, 0.02"})
    void aSphereKeepsItsDimensionInAWideSpaceAndUnderNoise(int dimension, double noise) {
        double[][] turn = PrincipalComponents.of(sphere(dimension + 1, 30), 30).directions();
        double[][] points = Matrices.product(sphere(3000, dimension + 1), turn);
        Arrays.stream(points).forEach(point -> Arrays.setAll(point, j -> point[j] + noise * random.nextGaussian()));
        Dimension estimate = estimate(points);
        assertThat(estimate.estimate()).isEqualTo(dimension);
        assertThat(estimate.twoNn() > dimension + 1).isEqualTo(noise > 0);
    }

    @Test
    void aSolidInMixedUnitsHasNoGapAndGetsTheLikelihoodEstimate() {
        double[][] points = Stream.generate(
                        () -> new double[] {random.nextDouble(), 1e4 * random.nextDouble(), random.nextDouble()})
                .limit(2000)
                .toArray(double[][]::new);
        Dimension dimension =
                DimensionEstimator.estimate(points, DimensionEstimator.mixesUnits(points), Workers.SERIAL);
        assertThat(dimension.clearest()).isEmpty();
        assertThat(dimension.estimate()).isCloseTo(3, within(0.3));
    }

    @Test
    void replicatesAreGroupedAndOtherRowsAreNot() {
        double[][] samples = sphere(1500, 8);
        double[][] points = IntStream.range(0, 3500)
                .mapToObj(row -> Arrays.stream(samples[row < 1500 ? row : row % 1000])
                        .map(value -> value + 1e-4 * random.nextGaussian())
                        .toArray())
                .toArray(double[][]::new);
        assertThat(NearDuplicates.near(points, Workers.SERIAL))
                .containsExactly(IntStream.range(0, 3500)
                        .map(row -> row < 1500 ? row : row % 1000)
                        .toArray());
    }

    @Test
    void aVicinityHoldsItsPointsAndMostNewOnesButNothingFarOff() {
        double[][] points = sphere(2000, 3);
        points[0] = new double[] {9, 9, 9};
        DataVicinity vicinity =
                DataVicinity.fromArrays(DataVicinity.of(points, Workers.SERIAL).toArrays());
        assertThat(vicinity.contains(points, Workers.SERIAL)).containsOnly(true);
        boolean[] fresh = vicinity.contains(sphere(1000, 3), Workers.SERIAL);
        assertThat(IntStream.range(0, fresh.length)
                        .filter(point -> fresh[point])
                        .count())
                .isGreaterThan(990);
        assertThat(vicinity.contains(
                        new double[][] {{0, 0, 0}, {0, 0, 2}, {5, 5, 5}, {Double.NaN, 0, 1}}, Workers.SERIAL))
                .containsOnly(false);
    }

    @Test
    void cellsHoldThePointsWhoseGapIsUnderTheirReach() {
        double[][] centres = sphere(20, 3);
        double[][] points = sphere(300, 3);
        double[] reaches = random.doubles(20, 0.1, 1).toArray();
        OverlappingCells members = new OverlappingCells(centres, reaches, points, Workers.SERIAL);
        for (int cell : OrderStatistics.spread(20, 20)) {
            double[] heights = Arrays.stream(points)
                    .mapToDouble(point -> 1
                            - (Vectors.squaredDistance(point, centres[cell])
                                            - Arrays.stream(centres)
                                                    .mapToDouble(centre -> Vectors.squaredDistance(point, centre))
                                                    .min()
                                                    .orElseThrow())
                                    / reaches[cell])
                    .toArray();
            assertThat(members.points(cell))
                    .containsExactly(IntStream.range(0, 300)
                            .filter(point -> heights[point] > 0)
                            .toArray());
            assertThat(members.heights(cell))
                    .containsExactly(
                            Arrays.stream(heights).filter(height -> height > 0).toArray(), within(1e-12));
        }
    }

    private static Dimension estimate(double[][] points) {
        return DimensionEstimator.estimate(points, false, Workers.SERIAL);
    }

    private double[][] sphere(int count, int width) {
        return Stream.generate(() ->
                        DoubleStream.generate(random::nextGaussian).limit(width).toArray())
                .map(point -> MathArrays.scale(1 / MathArrays.safeNorm(point), point))
                .limit(count)
                .toArray(double[][]::new);
    }
}
