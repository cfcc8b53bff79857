package dev.epsnet.constructions.compact.synthesis;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes expansions as one circuit over a shared basis. Its squares are left for {@link ToothAllocator} to size. */
final class SeriesCircuitWriter {
    private final CircuitBuilder builder;
    private final List<ChebyshevBasis> bases = new ArrayList<>();
    private final Map<Long, Affine> mixedTerms = new HashMap<>();

    private SeriesCircuitWriter(int dimension, List<FactoredSeries> outputs) {
        builder = new CircuitBuilder(dimension);
        List<BitSet> degrees = Stream.generate(BitSet::new).limit(dimension).toList();
        outputs.stream().flatMap(FactoredSeries::series).forEach(series -> {
            for (int i = 0; i < series.size(); i++) {
                require(series.term(i), degrees);
            }
        });
        for (Affine input : builder.inputs()) {
            bases.add(new ChebyshevBasis(
                    builder,
                    () -> builder.clamp(input, Interval.UNIT),
                    degrees.get(bases.size()),
                    (root, degree) -> ToothAllocator.square(builder, root)));
        }
    }

    static Circuit of(int dimension, List<FactoredSeries> outputs) {
        SeriesCircuitWriter writer = new SeriesCircuitWriter(dimension, outputs);
        return writer.builder.build(outputs.stream().map(writer::value).toList());
    }

    private Affine value(FactoredSeries factored) {
        Affine.Sum sum = new Affine.Sum().add(1, value(factored.plain()));
        for (FactoredSeries.FactorPair product : factored.products()) {
            Affine left = value(product.left());
            Affine right = value(product.right());
            if (product.asSquare()) {
                sum.add(0.5, ToothAllocator.square(builder, left.plus(1, right)));
            } else {
                sum.add(1, product(builder.shared(left), builder.shared(right)));
            }
        }
        return sum.toAffine();
    }

    private Affine product(Affine first, Affine second) {
        return ToothAllocator.square(builder, first.plus(1, second))
                .times(0.25)
                .plus(-0.25, ToothAllocator.square(builder, first.plus(-1, second)));
    }

    private Affine value(ChebyshevSeries series) {
        Affine.Sum sum = new Affine.Sum();
        for (int i = 0; i < series.size(); i++) {
            sum.add(series.coefficient(i), value(series.term(i)));
        }
        return sum.toAffine();
    }

    private Affine value(long term) {
        if (!PackedDegrees.isMixed(term)) {
            return bases.get(axis(term)).polynomial(PackedDegrees.total(term));
        }
        Affine value = mixedTerms.get(term);
        if (value == null) {
            long rest = PackedDegrees.without(term, axis(term));
            value = builder.shared(
                    PackedDegrees.isMixed(rest) ? product(value(term - rest), value(rest)) : pair(term - rest, rest));
            mixedTerms.put(term, value);
        }
        return value;
    }

    /** The product of two Chebyshev polynomials takes one square, since {@code 2 T(k)² = T(2k) + 1}. */
    private Affine pair(long first, long second) {
        return ToothAllocator.square(builder, value(first).plus(1, value(second)))
                .times(0.5)
                .plus(-0.25, value(2 * first))
                .plus(-0.25, value(2 * second))
                .plus(-0.5);
    }

    /** Marks, by axis, the degrees of the basis from which the term is made. */
    private static void require(long term, List<BitSet> degrees) {
        boolean isPair = PackedDegrees.isMixed(term) && !PackedDegrees.isMixed(PackedDegrees.without(term, axis(term)));
        for (int axis = 0; axis < degrees.size(); axis++) {
            degrees.get(axis).set(PackedDegrees.along(term, axis));
            degrees.get(axis).set(isPair ? 2 * PackedDegrees.along(term, axis) : 0);
        }
    }

    private static int axis(long term) {
        return term == 0 ? 0 : PackedDegrees.firstAxis(term);
    }
}
