package dev.epsnet.example;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Deviations;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Lays out a circuit of affine maps and ReLUs. A value that must wait passes each layer as relu(v) - relu(-v). */
final class ShallowLowering implements Backbone.Lowering {
    private final Circuit circuit;
    private final Activation relu;

    /** For each wire, after how many layers it is known, and after how many it is last read. */
    private final int[] known;

    private final int[] lastRead;

    /** The rows of each layer, as maps of the neurons of the layer before. */
    private final List<List<Affine>> layers = new ArrayList<>();

    ShallowLowering(Circuit circuit, Activation relu) {
        this.circuit = circuit;
        this.relu = relu;
        this.known = new int[circuit.wires()];
        this.lastRead = new int[circuit.wires()];
        for (int wire = circuit.inputs(); wire < known.length; wire++) {
            int ready = latest(op(wire).arguments());
            op(wire).arguments().forEach(source -> lastRead[source] = Math.max(lastRead[source], ready));
            known[wire] = op(wire) instanceof Op.Relu ? ready + 1 : ready;
        }
        int hidden = latest(circuit.outputs());
        circuit.outputs().forEach(wire -> lastRead[wire] = Math.max(lastRead[wire], hidden));
        List<Affine> values =
                IntStream.range(0, known.length).mapToObj(Affine::of).toList();
        for (int depth = 0; depth < hidden; depth++) {
            values = addLayer(withAffineWires(values, depth), depth);
        }
        layers.add(circuit.outputs().stream()
                .map(withAffineWires(values, hidden)::get)
                .toList());
    }

    private Op op(int wire) {
        return circuit.ops().get(wire - circuit.inputs());
    }

    private int latest(List<Integer> wires) {
        return wires.stream().mapToInt(wire -> known[wire]).max().orElse(0);
    }

    /** Fills in the affine wires that become known at that depth. */
    private List<Affine> withAffineWires(List<Affine> values, int depth) {
        List<Affine> filled = new ArrayList<>(values);
        for (int wire = circuit.inputs(); wire < known.length; wire++) {
            if (known[wire] == depth && op(wire) instanceof Affine map) {
                filled.set(wire, map.after(filled));
            }
        }
        return filled;
    }

    /** Adds a hidden layer, and returns each wire that is still needed as a map of its neurons. */
    private List<Affine> addLayer(List<Affine> values, int depth) {
        List<Affine> rows = new ArrayList<>();
        List<Affine> next = new ArrayList<>(values);
        for (int wire = 0; wire < known.length; wire++) {
            if (known[wire] == depth + 1 && op(wire) instanceof Op.Relu hinge) {
                next.set(wire, Affine.of(rows.size()));
                rows.add(values.get(hinge.wire()));
            } else if (known[wire] <= depth && lastRead[wire] > depth) {
                next.set(wire, Affine.of(rows.size()).plus(-1, Affine.of(rows.size() + 1)));
                rows.add(values.get(wire));
                rows.add(values.get(wire).times(-1));
            }
        }
        layers.add(rows);
        return next;
    }

    @Override
    public NetworkSize size() {
        DoubleSummaryStatistics weights = layers.stream()
                .flatMap(List::stream)
                .flatMapToDouble(row -> DoubleStream.concat(
                        IntStream.range(0, row.size()).mapToDouble(row::weight), DoubleStream.of(row.bias())))
                .filter(weight -> weight != 0)
                .map(Math::abs)
                .summaryStatistics();
        long neurons =
                layers.stream().mapToLong(List::size).sum() - circuit.outputs().size();
        return new NetworkSize(weights.getCount(), neurons, layers.size(), Math.max(0, weights.getMax()));
    }

    @Override
    public Network network() {
        List<Layer> all = new ArrayList<>();
        for (List<Affine> rows : layers) {
            SparseAffine.Builder layer = new SparseAffine.Builder();
            for (Affine row : rows) {
                IntStream.range(0, row.size()).forEach(term -> layer.add(row.wire(term), row.weight(term)));
                layer.endRow(row.bias());
            }
            all.add(layer.build());
            all.add(new Layer.Activate(relu));
        }
        return new Network(circuit.inputs(), all.subList(0, all.size() - 1));
    }

    @Override
    public Optional<List<Long>> widths() {
        return Optional.of(layers.stream().map(rows -> (long) rows.size()).toList());
    }

    /** It does not bound its rounding, so its certificates are sampled. */
    @Override
    public Optional<Deviations> deviations() {
        return Optional.empty();
    }
}
