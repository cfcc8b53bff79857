package dev.epsnet.constructions.compact.synthesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.proof.bounds.ExpandedCircuit;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class FactoredSeriesTest {
    /** The circuit numbers its variables in the order of their use, so the comparison leaves names aside. */
    private static double[] sizes(ChebyshevSeries series) {
        return IntStream.range(0, series.size())
                .mapToDouble(series::coefficient)
                .sorted()
                .toArray();
    }

    @Property(tries = 100, seed = "1")
    void everyFormMultipliesOutToItsSeries(
            @ForAll FactoredSeries.FactoringScheme scheme,
            @ForAll @IntRange(min = 1, max = 5) int variables,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        ChebyshevSeries.SeriesSum sum = new ChebyshevSeries.SeriesSum();
        for (int term = 0; term < 12; term++) {
            sum.add(
                    IntStream.range(0, variables)
                            .mapToLong(axis -> PackedDegrees.of(axis, random.nextInt(4)))
                            .sum(),
                    random.nextDouble(0.5, 1));
        }
        ChebyshevSeries series = sum.toSeries();
        ExpandedCircuit exact = ExpandedCircuit.of(
                        SeriesCircuitWriter.of(variables, List.of(FactoredSeries.of(series, 1e-13, scheme))))
                .orElseThrow();
        assertThat(sizes(exact.outputs().get(0).series().above(1e-9))).containsExactly(sizes(series), within(1e-9));
    }
}
