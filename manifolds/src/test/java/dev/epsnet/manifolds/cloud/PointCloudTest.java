package dev.epsnet.manifolds.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.manifolds.linalg.PrincipalComponents;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;

class PointCloudTest {
    @Property(seed = "1", tries = 200)
    void neighboursAreThoseOfABruteForceSearch(@ForAll long seed, @ForAll boolean withTies) {
        SplittableRandom random = new SplittableRandom(seed);
        int dimension = random.nextInt(1, 7);
        List<double[]> points = Stream.generate(() -> random.doubles(dimension, 0, 3)
                        .map(x -> withTies ? Math.floor(x) : x)
                        .toArray())
                .limit(random.nextInt(1, 150))
                .toList();
        double[] query = random.nextBoolean()
                ? points.get(0)
                : random.doubles(dimension, -1, 4).toArray();
        int count = random.nextInt(1, 20);
        double[] expected = points.stream()
                .mapToDouble(point -> MathArrays.distance(point, query))
                .sorted()
                .limit(count)
                .toArray();

        int[] found = new NearestNeighbours(points).nearest(query, count);

        assertThat(found).doesNotHaveDuplicates();
        assertThat(Arrays.stream(found)
                        .mapToDouble(i -> MathArrays.distance(points.get(i), query))
                        .toArray())
                .containsExactly(expected, within(1e-12));
    }

    @Property(seed = "1", tries = 100)
    void eachPointIsInItsOwnBoxOfAPartition(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int dimension = random.nextInt(1, 5);
        double[][] points = Stream.generate(
                        () -> random.ints(dimension, -9, 9).asDoubleStream().toArray())
                .limit(random.nextInt(1, 150))
                .toArray(double[][]::new);

        int[] found = new NearestNeighbours(List.of(points)).near(points);

        assertThat(Arrays.stream(found).mapToObj(i -> points[i]).toArray(double[][]::new))
                .isDeepEqualTo(points);
    }

    @Test
    void principalDirectionsComeWidestFirstAndEndWithTheSpread() {
        double[] wide = {0.6, 0.8, 0, 0};
        double[] thin = {-0.48, 0.36, 0.8, 0};
        List<double[]> points = Stream.of(-1, 0, 1)
                .flatMap(a -> Stream.of(-1e-6, 1e-6).map(b ->
                        new double[] {5 + a * wide[0] + b * thin[0], a * wide[1] + b * thin[1], b * thin[2], 7}))
                .toList();

        List<double[]> directions = PrincipalComponents.directionsOf(points).toList();

        assertThat(directions).hasSize(2);
        assertThat(Math.abs(MathArrays.cosAngle(directions.get(0), wide))).isCloseTo(1, within(1e-12));
        assertThat(Math.abs(MathArrays.cosAngle(directions.get(1), thin))).isCloseTo(1, within(1e-12));
        assertThat(directions)
                .allSatisfy(
                        direction -> assertThat(MathArrays.safeNorm(direction)).isCloseTo(1, within(1e-14)));
    }

    @Test
    void copiesOfOnePointSpreadInNoDirection() {
        assertThat(PrincipalComponents.directionsOf(onALine(0.1, 0.1, 0.1))).isEmpty();
    }

    @Test
    void centresAreTheMeansOfSeparateGroups() {
        assertThat(KMeans.even(onALine(0, 50, 2, 100, 54, 101), 3).stream()
                        .sorted(Comparator.comparingDouble(centre -> centre[0])))
                .containsExactlyElementsOf(onALine(1, 52, 100.5));
    }

    @Test
    void thereAreNoMoreCentresThanDistinctPoints() {
        assertThat(KMeans.even(onALine(1, 2, 1, 2), 4)).containsExactlyInAnyOrderElementsOf(onALine(1, 2));
    }

    private static List<double[]> onALine(double... places) {
        return Arrays.stream(places).mapToObj(place -> new double[] {place}).toList();
    }
}
