package dev.epsnet.constructions.compact.tiling;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.number.Interval;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/** Writes one wiring, and beside it the row of each of some fits. */
final class FamilyBuilder {
    private final List<TileFit> fits;
    private final CircuitBuilder builder;
    private final List<DoubleStream.Builder> rows;

    FamilyBuilder(List<TileFit> fits, int features) {
        this.fits = fits;
        this.builder = new CircuitBuilder(features);
        this.rows = Stream.generate(DoubleStream::builder).limit(fits.size()).toList();
    }

    List<TileFit> fits() {
        return fits;
    }

    CircuitBuilder builder() {
        return builder;
    }

    /** The most maps in any fit's chart. */
    int maps() {
        return fits.stream().mapToInt(fit -> fit.chart().size()).max().orElseThrow();
    }

    /** That map of each fit's chart. */
    Affine map(int index) {
        List<Affine> features = builder.inputs();
        return sum(features, patch -> {
            Affine map = fits.get(patch).map(index);
            return MathArrays.concatenate(map.denseWeights(features.size()), new double[] {map.bias()});
        });
    }

    Affine clamped(Affine value) {
        return builder.clamp(value, Interval.UNIT);
    }

    /** A sum whose coefficients are each patch's own: one for each term, and then the constant. */
    Affine sum(List<Affine> terms, IntFunction<double[]> coefficients) {
        IntStream.range(0, fits.size())
                .forEach(patch -> Arrays.stream(coefficients.apply(patch)).forEach(rows.get(patch)));
        return builder.varyingSum(terms);
    }

    Family build(List<Affine> outputs) {
        List<double[]> built = rows.stream().map(row -> row.build().toArray()).toList();
        return builder.family(outputs, built.size(), built::get);
    }
}
