package dev.epsnet.proof.chebyshev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ChebyshevSeriesTest {
    @Property(seed = "1", tries = 50)
    void productsAndValuesAgreeWithCosines(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        ChebyshevSeries first = random(random);
        ChebyshevSeries second = random(random);
        double[] point = random.doubles(3, -1, 1).toArray();
        assertThat(new ChebyshevTable(List.of(point)).values(first.times(second))[0])
                .isCloseTo(byCosines(first, point) * byCosines(second, point), within(1e-11));
    }

    private static ChebyshevSeries random(SplittableRandom random) {
        ChebyshevSeries.SeriesSum sum = new ChebyshevSeries.SeriesSum();
        for (int i = 0; i < 20; i++) {
            sum.add(
                    IntStream.range(0, 3)
                            .mapToLong(axis -> PackedDegrees.of(axis, random.nextInt(6)))
                            .sum(),
                    random.nextDouble(-1, 1));
        }
        return sum.toSeries();
    }

    private static double byCosines(ChebyshevSeries series, double[] point) {
        double sum = 0;
        for (int i = 0; i < series.size(); i++) {
            double product = series.coefficient(i);
            for (int axis = 0; axis < point.length; axis++) {
                product *= Math.cos(PackedDegrees.along(series.term(i), axis) * Math.acos(point[axis]));
            }
            sum += product;
        }
        return sum;
    }
}
