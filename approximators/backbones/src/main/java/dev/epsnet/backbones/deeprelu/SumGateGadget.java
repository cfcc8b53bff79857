package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.network.Rectifier;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The neurons that add up the patches of a {@link Gate.Support} or a {@link Gate.Blend}: one layer that sums each family's parts of each sign. */
final class SumGateGadget {
    private SumGateGadget() {}

    /** The sum for each output, of families whose results are split. */
    static List<RoundedSum> sums(
            NeuronGraph graph, List<Interval> ranges, List<FamilyPlan> families, List<NeuronSum> arguments) {
        double[] roundings = new double[ranges.size()];
        List<List<NeuronSum>> parts = Stream.<List<NeuronSum>>generate(ArrayList::new)
                .limit(ranges.size())
                .toList();
        for (FamilyPlan family : families) {
            List<NeuronPort> totals = new ArrayList<>();
            for (NeuronPort part : family.body().results()) {
                int output = totals.size() / 2;
                double lifts = Rounding.productUp(family.patches(), Math.abs(part.bias()));
                double strays = family.patches() * family.body().deviations().outputRounding(output);
                double most = Rounding.inflate(ranges.get(output).magnitude() + strays + lifts);
                double rounding = graph.additionError(family.patches(), most);
                roundings[output] += rounding;
                Interval range = new Interval(0, most + rounding);
                totals.add(
                        new NeuronPort(1, family.patches() * part.bias(), range, range.plus(new Interval(-lifts, 0))));
            }
            List<NeuronSum> sums = graph.nest(new ParallelPatches(family, totals), arguments);
            IntStream.range(0, sums.size()).forEach(part -> parts.get(part / 2).add(sums.get(part)));
        }
        double[] signs = IntStream.range(0, 2 * families.size())
                .mapToDouble(part -> part % 2 == 0 ? 1 : -1)
                .toArray();
        List<RoundedSum> sums = new ArrayList<>();
        for (int output = 0; output < ranges.size(); output++) {
            NeuronSum sum = graph.combine(Affine.dense(signs, 0), parts.get(output));
            double rounding = Rounding.inflate(roundings[output] + graph.takeRounding());
            Interval claimed = ranges.get(output).widen(rounding + strays(families, output));
            sums.add(new RoundedSum(graph.within(sum, claimed, 0), rounding));
        }
        return sums;
    }

    /** The rounding in reading all the patches' outputs. */
    private static double strays(List<FamilyPlan> families, int output) {
        return families.stream()
                .mapToDouble(
                        family -> family.patches() * family.body().deviations().outputRounding(output))
                .sum();
    }

    /** A family's patches side by side, and then the sum of each of their results. */
    private record ParallelPatches(FamilyPlan family, List<NeuronPort> results) implements LayerStack {
        @Override
        public NetworkSize size() {
            NeuronSink.CountingSink counting = new NeuronSink.CountingSink();
            counting.add(family.total());
            counting.add(new NetworkSize(family.patches(), 1, 1, 1), results.size());
            return counting.size(family.total().depth() + 1);
        }

        @Override
        public List<LayerTap> emit(NeuronSink sink, int firstLayer, List<LayerTap> ports) {
            List<WeightRow> sums = Stream.generate(() -> new WeightRow(0))
                    .limit(results.size())
                    .toList();
            for (int patch = 0; patch < family.patches(); patch++) {
                List<LayerTap> parts = family.patch(patch).emit(sink, firstLayer, ports);
                IntStream.range(0, parts.size()).forEach(part -> sums.get(part).add(parts.get(part), 1));
            }
            int layer = firstLayer + family.total().depth();
            List<LayerTap> taps = sums.stream()
                    .map(sum -> sum.emit(sink, layer, 0, Rectifier.PLAIN))
                    .toList();
            for (int part = 0; part < taps.size(); part++) {
                sink.bound(
                        layer,
                        taps.get(part).position(),
                        new Interval(
                                Double.NEGATIVE_INFINITY,
                                results.get(part).neuronRange().high()));
            }
            return taps;
        }
    }
}
