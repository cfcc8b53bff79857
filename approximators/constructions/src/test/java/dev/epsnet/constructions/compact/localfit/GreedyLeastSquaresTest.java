package dev.epsnet.constructions.compact.localfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.spi.Prices;
import dev.epsnet.constructions.compact.synthesis.CheckPoints;
import dev.epsnet.proof.chebyshev.ChebyshevTable;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GreedyLeastSquaresTest {
    private static double[] twoWaves(double[] x) {
        return new double[] {Math.sin(2 * x[0] + x[1]) * Math.exp(x[2]), 1000 * Math.cos(x[0] * x[1])};
    }

    private static List<double[]> onSphere(int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return Stream.generate(() -> {
                    double height = random.nextDouble(-1, 1);
                    double angle = random.nextDouble(2 * Math.PI);
                    double radius = Math.sqrt(1 - height * height);
                    return new double[] {radius * Math.cos(angle), radius * Math.sin(angle), height};
                })
                .limit(count)
                .toList();
    }

    private static CheckPoints checks(long seed) {
        List<double[]> points = onSphere(2_000, seed);
        return new CheckPoints(
                points,
                points.stream().map(GreedyLeastSquaresTest::twoWaves).toList(),
                List.of(Tolerance.absolute(1e-9), Tolerance.absolute(1e-3)),
                2);
    }

    private static double chebyshev(long term, double[] point) {
        return IntStream.range(0, point.length)
                .mapToDouble(axis -> Math.cos(PackedDegrees.along(term, axis) * Math.acos(point[axis])))
                .reduce(1, (a, b) -> a * b);
    }

    @Property(tries = 30, seed = "1")
    void momentsAreMeansOfProducts(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<double[]> points = onSphere(50, seed);
        ChebyshevMoments moments = new ChebyshevMoments(new ChebyshevTable(points));
        for (int pair = 0; pair < 10; pair++) {
            long first = IntStream.range(0, 3)
                    .mapToLong(axis -> PackedDegrees.of(axis, random.nextInt(7)))
                    .sum();
            long second = IntStream.range(0, 3)
                    .mapToLong(axis -> PackedDegrees.of(axis, random.nextInt(3)))
                    .sum();
            double mean = points.stream()
                    .mapToDouble(point -> chebyshev(first, point) * chebyshev(second, point))
                    .average()
                    .orElseThrow();
            assertThat(moments.ofProduct(first, second)).isCloseTo(mean, within(1e-12));
        }
    }

    @Test
    void everyOutputMeetsItsOwnToleranceAtFreshPoints() {
        GreedyLeastSquares.GreedyResult result =
                new GreedyLeastSquares(checks(1), 400, Prices.SAWTOOTH).run(List.of(), terms -> false);
        assertThat(result.excess()).isLessThanOrEqualTo(1);
        assertThat(checks(2).excess(result.series())).isLessThan(3);
    }

    @Test
    void itKeepsTheGivenTermsAndStopsAtItsLimits() {
        List<Long> start = List.of(PackedDegrees.of(2, 9), 0L);
        assertThat(new GreedyLeastSquares(checks(1), 20, Prices.SAWTOOTH)
                        .run(start, terms -> false)
                        .terms())
                .hasSize(20)
                .startsWith(start.get(0), start.get(1));
        assertThat(new GreedyLeastSquares(checks(1), 20, Prices.SAWTOOTH)
                        .run(start, terms -> terms.size() > 4)
                        .terms())
                .hasSize(5);
    }
}
