package dev.epsnet.approximators.polynomial;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.number.Interval;
import dev.epsnet.approximators.series.Degrees;
import dev.epsnet.approximators.series.Series;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Writes expansions as one circuit over a shared basis. Its squares are left for {@link Teeth} to size. */
final class Wiring {
    private final CircuitBuilder builder;
    private final List<Basis> bases = new ArrayList<>();

    private Wiring(int dimension, List<Expansion> outputs) {
        builder = new CircuitBuilder(dimension);
        List<BitSet> degrees = Stream.generate(BitSet::new).limit(dimension).toList();
        outputs.stream().flatMap(Expansion::series).forEach(series -> {
            for (int i = 0; i < series.size(); i++) {
                degrees.get(axis(series.term(i))).set(Degrees.total(series.term(i)));
            }
        });
        for (Affine input : builder.inputs()) {
            bases.add(new Basis(
                    builder,
                    () -> builder.clamp(input, Interval.UNIT),
                    degrees.get(bases.size()),
                    (root, degree) -> Teeth.square(builder, root)));
        }
    }

    static Circuit of(int dimension, List<Expansion> outputs) {
        Wiring wiring = new Wiring(dimension, outputs);
        return wiring.builder.build(outputs.stream().map(wiring::value).toList());
    }

    private Affine value(Expansion expansion) {
        Affine.Sum sum = new Affine.Sum().add(1, value(expansion.unmixed()));
        for (Expansion.Product product : expansion.products()) {
            Affine left = value(product.left());
            Affine right = value(product.right());
            if (product.asSquare()) {
                sum.add(0.5, Teeth.square(builder, left.plus(1, right)));
            } else {
                Affine first = builder.shared(left);
                Affine second = builder.shared(right);
                sum.add(0.25, Teeth.square(builder, first.plus(1, second)));
                sum.add(-0.25, Teeth.square(builder, first.plus(-1, second)));
            }
        }
        return sum.toAffine();
    }

    private Affine value(Series unmixed) {
        Affine.Sum sum = new Affine.Sum();
        for (int i = 0; i < unmixed.size(); i++) {
            long term = unmixed.term(i);
            sum.add(unmixed.coefficient(i), bases.get(axis(term)).polynomial(Degrees.total(term)));
        }
        return sum.toAffine();
    }

    private static int axis(long unmixedTerm) {
        return unmixedTerm == 0 ? 0 : Degrees.firstAxis(unmixedTerm);
    }
}
