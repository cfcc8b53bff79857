package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.number.Interval;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The body that a family's patches share.
 *
 * @param spans for each place in a row, an interval that holds its value in every row
 */
record FamilyTemplate(Family family, List<Interval> spans) {
    static FamilyTemplate spanningRows(Family family) {
        double[] low = family.row(0);
        double[] high = low.clone();
        for (int patch = 1; patch < family.size(); patch++) {
            double[] row = family.row(patch);
            for (int place = 0; place < row.length; place++) {
                low[place] = Math.min(low[place], row[place]);
                high[place] = Math.max(high[place], row[place]);
            }
        }
        return new FamilyTemplate(
                family,
                IntStream.range(0, low.length)
                        .mapToObj(place -> new Interval(low[place], high[place]))
                        .toList());
    }

    /** A template that spans only the first row. Spans change no wiring, so it serves for counting. */
    static FamilyTemplate ofFirstRow(Family family) {
        return new FamilyTemplate(
                family, Arrays.stream(family.row(0)).mapToObj(Interval::of).toList());
    }

    Circuit body() {
        return family.body();
    }

    /** That operation, if some of its coefficients vary, given the value of each wire. */
    Optional<VaryingAffine> varying(int op, List<NeuronSum> wires) {
        int[] places = family.places(op);
        return places.length == 0
                ? Optional.empty()
                : Optional.of(new VaryingAffine((Affine) body().ops().get(op), places, spans, wires));
    }
}
