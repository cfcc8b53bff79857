package dev.epsnet.approximators.deeprelu;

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
final class SupportGadget {
    private SupportGadget() {}

    /** The sum for each output, of families whose results are split. */
    static List<Rounded> sums(Graph graph, List<Interval> ranges, List<FamilyPlan> families, List<Form> arguments) {
        double[] roundings = new double[ranges.size()];
        List<List<Form>> parts =
                Stream.<List<Form>>generate(ArrayList::new).limit(ranges.size()).toList();
        for (FamilyPlan family : families) {
            List<Port> totals = new ArrayList<>();
            for (Port part : family.body().results()) {
                int output = totals.size() / 2;
                double lifts = Rounding.productUp(family.patches(), Math.abs(part.bias()));
                double strays = family.patches() * family.body().deviations().outputRounding(output);
                double most = Rounding.inflate(ranges.get(output).magnitude() + strays + lifts);
                double rounding = graph.additionError(family.patches(), most);
                roundings[output] += rounding;
                Interval range = new Interval(0, most + rounding);
                totals.add(new Port(1, family.patches() * part.bias(), range, range.plus(new Interval(-lifts, 0))));
            }
            List<Form> sums = graph.nest(new Bank(family, totals), arguments);
            IntStream.range(0, sums.size()).forEach(part -> parts.get(part / 2).add(sums.get(part)));
        }
        double[] signs = IntStream.range(0, 2 * families.size())
                .mapToDouble(part -> part % 2 == 0 ? 1 : -1)
                .toArray();
        List<Rounded> sums = new ArrayList<>();
        for (int output = 0; output < ranges.size(); output++) {
            Form sum = graph.combine(Affine.dense(signs, 0), parts.get(output));
            double rounding = Rounding.inflate(roundings[output] + graph.takeRounding());
            Interval claimed = ranges.get(output).widen(rounding + strays(families, output));
            sums.add(new Rounded(graph.within(sum, claimed, 0), rounding));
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
    private record Bank(FamilyPlan family, List<Port> results) implements Unit {
        @Override
        public NetworkSize size() {
            Canvas.Counting counting = new Canvas.Counting();
            counting.add(family.total());
            counting.add(new NetworkSize(family.patches(), 1, 1, 1), results.size());
            return counting.size(family.total().depth() + 1);
        }

        @Override
        public List<Tap> draw(Canvas canvas, int firstLayer, List<Tap> ports) {
            List<Row> sums =
                    Stream.generate(() -> new Row(0)).limit(results.size()).toList();
            for (int patch = 0; patch < family.patches(); patch++) {
                List<Tap> parts = family.patch(patch).draw(canvas, firstLayer, ports);
                IntStream.range(0, parts.size()).forEach(part -> sums.get(part).add(parts.get(part), 1));
            }
            int layer = firstLayer + family.total().depth();
            List<Tap> taps = sums.stream()
                    .map(sum -> sum.draw(canvas, layer, 0, Rectifier.PLAIN))
                    .toList();
            for (int part = 0; part < taps.size(); part++) {
                canvas.bound(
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
