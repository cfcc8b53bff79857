package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** An affine operation with coefficients from a patch's row, as a sum over the neurons that it reads. */
final class VaryingAffine {
    private final Affine shared;
    private final int[] places;
    private final List<NeuronSum> terms;
    private final int[] sources;

    /** By term of the operation and then by term of its value: the index among the sources. */
    private final int[][] sourceIndices;

    private final Interval[] coefficients;

    VaryingAffine(Affine shared, int[] places, List<Interval> spans, List<NeuronSum> wires) {
        this.shared = shared;
        this.places = places;
        this.terms = shared.arguments().stream().map(wires::get).toList();
        this.sources = terms.stream()
                .flatMap(term -> term.sum().arguments().stream())
                .mapToInt(Integer::intValue)
                .distinct()
                .sorted()
                .toArray();
        this.sourceIndices = terms.stream()
                .map(term -> term.sum().arguments().stream()
                        .mapToInt(neuron -> Arrays.binarySearch(sources, neuron))
                        .toArray())
                .toArray(int[][]::new);
        this.coefficients = new Interval[places.length];
        Arrays.setAll(coefficients, term -> places[term] < 0 ? Interval.of(fixed(term)) : spans.get(places[term]));
    }

    private double fixed(int term) {
        return term < shared.size() ? shared.weight(term) : shared.bias();
    }

    /** The neurons that it reads, ascending. */
    int[] sources() {
        return sources.clone();
    }

    /** The weight of each source, and then the bias, in the patch with that row. */
    double[] weights(double[] row) {
        double[] weights = new double[sources.length + 1];
        for (int term = 0; term < places.length; term++) {
            double coefficient = places[term] < 0 ? fixed(term) : row[places[term]];
            if (term == terms.size()) {
                weights[sources.length] += coefficient;
                break;
            }
            Affine sum = terms.get(term).sum();
            for (int part = 0; part < sum.size(); part++) {
                weights[sourceIndices[term][part]] += coefficient * sum.weight(part);
            }
            weights[sources.length] += coefficient * sum.bias();
        }
        return weights;
    }

    /** A value whose weights are no smaller in size than any patch's, and whose range holds every patch's value. */
    NeuronSum envelope(NeuronGraph graph) {
        Interval range = coefficients[terms.size()];
        double[] sizes = new double[terms.size()];
        List<NeuronSum> unsigned = new ArrayList<>();
        for (int term = 0; term < sizes.length; term++) {
            NeuronSum value = terms.get(term);
            range = range.plus(value.range().times(coefficients[term]));
            // A coefficient that is zero in every patch is still an edge.
            sizes[term] = Math.max(coefficients[term].magnitude(), 0x1p-200);
            unsigned.add(new NeuronSum(absolute(value.sum()), value.range()));
        }
        Affine largest = graph.combine(Affine.dense(sizes, coefficients[sizes.length].magnitude()), unsigned)
                .sum();
        return graph.within(new NeuronSum(largest, Interval.ALL), range, 1);
    }

    private static Affine absolute(Affine map) {
        return new Affine(
                map.arguments().stream().mapToInt(Integer::intValue).toArray(),
                IntStream.range(0, map.size())
                        .mapToDouble(term -> Math.abs(map.weight(term)))
                        .toArray(),
                Math.abs(map.bias()));
    }

    /**
     * A neuron that rectifies the operation's value or its opposite.
     *
     * @param sign 1 or -1
     */
    record RectifiedHalf(VaryingAffine varying, int sign) {
        /** Its row in one patch, given where each source is. */
        WeightRow row(double[] patchRow, List<LayerTap> sources) {
            double[] weights = varying.weights(patchRow);
            WeightRow row = new WeightRow(sign * weights[sources.size()]);
            for (int source = 0; source < sources.size(); source++) {
                row.add(sources.get(source), sign * weights[source]);
            }
            return row;
        }
    }
}
