package dev.epsnet.approximators.polynomial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.approximators.bounds.ExactForm;
import dev.epsnet.approximators.series.Degrees;
import dev.epsnet.approximators.series.Series;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ExpansionTest {
    /** The circuit numbers its variables in the order of their use, so the comparison leaves names aside. */
    private static double[] sizes(Series series) {
        return IntStream.range(0, series.size())
                .mapToDouble(series::coefficient)
                .sorted()
                .toArray();
    }

    @Property(tries = 100, seed = "1")
    void everyFormMultipliesOutToItsSeries(
            @ForAll Expansion.Form form, @ForAll @IntRange(min = 1, max = 5) int variables, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Series.Sum sum = new Series.Sum();
        for (int term = 0; term < 12; term++) {
            sum.add(
                    IntStream.range(0, variables)
                            .mapToLong(axis -> Degrees.of(axis, random.nextInt(4)))
                            .sum(),
                    random.nextDouble(0.5, 1));
        }
        Series series = sum.toSeries();
        ExactForm exact = ExactForm.of(Wiring.of(variables, List.of(Expansion.of(series, 1e-13, form))))
                .orElseThrow();
        assertThat(sizes(exact.outputs().get(0).series().above(1e-9))).containsExactly(sizes(series), within(1e-9));
    }
}
