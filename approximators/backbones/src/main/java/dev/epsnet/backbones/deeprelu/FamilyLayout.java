package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.network.Rectifier;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The neurons of a family's body, recorded once, so that each patch is counted and emitted with no more planning. */
final class FamilyLayout implements NeuronSink {
    private final List<LayoutEntry> entries = new ArrayList<>();
    private final List<VaryingEntry> variables = new ArrayList<>();
    private final NeuronSink.CountingSink fixed = new NeuronSink.CountingSink();
    private final List<KnownSum> known = new ArrayList<>();
    private final int[] widths;
    private final List<Integer> sources = new ArrayList<>();
    private final List<Double> weights = new ArrayList<>();
    private final List<LayerTap> results;

    FamilyLayout(LayerPlan body, int ports) {
        this.widths = new int[body.size().depth()];
        this.results = body.emit(this, 0, LayerTap.numbered(ports));
    }

    @Override
    public void addWeight(int layer, int source, double weight) {
        fixed.addWeight(layer, source, weight);
        sources.add(source);
        weights.add(weight);
    }

    @Override
    public int endNeuron(int layer, double bias) {
        fixed.endNeuron(layer, bias);
        entries.add(new FixedEntry(
                layer,
                widths[layer],
                sources.stream().mapToInt(Integer::intValue).toArray(),
                weights.stream().mapToDouble(Double::doubleValue).toArray(),
                bias));
        sources.clear();
        weights.clear();
        return widths[layer]++;
    }

    @Override
    public void bound(int layer, int position, Interval sum) {
        known.add(new KnownSum(layer, position, sum));
    }

    @Override
    public LayerTap varying(int layer, VaryingAffine.RectifiedHalf neuron, List<LayerTap> read, Rectifier rectifier) {
        VaryingEntry variable = new VaryingEntry(layer, widths[layer], neuron, read, rectifier);
        entries.add(variable);
        variables.add(variable);
        widths[layer] += rectifier.units().size();
        return new LayerTap(variable.position(), rectifier);
    }

    /** The size of the patch with that row. */
    NetworkSize size(double[] row) {
        Interruption.check();
        NeuronSink.CountingSink counting = new NeuronSink.CountingSink();
        counting.add(fixed.size(widths.length));
        variables.forEach(variable -> variable.emit(counting, 0, source -> source, row));
        return counting.size(widths.length);
    }

    /** Emits the patch with that row, and returns where its results are. */
    List<LayerTap> emit(NeuronSink sink, int firstLayer, List<LayerTap> ports, double[] row) {
        // A patch's neurons follow each other within each layer, so one offset places them all.
        int[] offsets = new int[widths.length];
        for (LayoutEntry entry : entries) {
            int layer = entry.layer();
            IntUnaryOperator place =
                    layer == 0 ? port -> ports.get(port).position() : source -> offsets[layer - 1] + source;
            offsets[layer] = entry.emit(sink, firstLayer + layer, place, row) - entry.position();
        }
        known.forEach(
                each -> sink.bound(firstLayer + each.layer(), offsets[each.layer()] + each.position(), each.sum()));
        return results.stream()
                .map(tap -> tap.at(offsets[widths.length - 1] + tap.position()))
                .toList();
    }

    private record KnownSum(int layer, int position, Interval sum) {}

    /** One neuron, or the units of one rectifier. */
    private sealed interface LayoutEntry {
        int layer();

        int position();

        /** Returns its position on the sink. */
        int emit(NeuronSink sink, int sinkLayer, IntUnaryOperator place, double[] row);
    }

    private record FixedEntry(int layer, int position, int[] sources, double[] weights, double bias)
            implements LayoutEntry {
        @Override
        public int emit(NeuronSink sink, int sinkLayer, IntUnaryOperator place, double[] row) {
            for (int term = 0; term < sources.length; term++) {
                sink.addWeight(sinkLayer, place.applyAsInt(sources[term]), weights[term]);
            }
            return sink.endNeuron(sinkLayer, bias);
        }
    }

    private record VaryingEntry(
            int layer, int position, VaryingAffine.RectifiedHalf neuron, List<LayerTap> read, Rectifier rectifier)
            implements LayoutEntry {
        @Override
        public int emit(NeuronSink sink, int sinkLayer, IntUnaryOperator place, double[] row) {
            List<LayerTap> placed = new ArrayList<>(read);
            placed.replaceAll(tap -> tap.at(place.applyAsInt(tap.position())));
            return neuron.row(row, placed).emit(sink, sinkLayer, 0, rectifier).position();
        }
    }
}
