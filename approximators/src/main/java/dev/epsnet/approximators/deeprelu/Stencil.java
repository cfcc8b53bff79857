package dev.epsnet.approximators.deeprelu;

import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.network.Rectifier;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The neurons of a family's body, recorded once, so that each patch is counted and drawn with no more planning. */
final class Stencil implements Canvas {
    private final List<Stroke> strokes = new ArrayList<>();
    private final List<Variable> variables = new ArrayList<>();
    private final Canvas.Counting fixed = new Canvas.Counting();
    private final List<Known> known = new ArrayList<>();
    private final int[] widths;
    private final List<Integer> sources = new ArrayList<>();
    private final List<Double> weights = new ArrayList<>();
    private final List<Tap> results;

    Stencil(Plan body, int ports) {
        this.widths = new int[body.size().depth()];
        this.results = body.draw(this, 0, Tap.numbered(ports));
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
        strokes.add(new Fixed(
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
        known.add(new Known(layer, position, sum));
    }

    @Override
    public Tap varying(int layer, Varying.Half neuron, List<Tap> read, Rectifier rectifier) {
        Variable variable = new Variable(layer, widths[layer], neuron, read, rectifier);
        strokes.add(variable);
        variables.add(variable);
        widths[layer] += rectifier.units().size();
        return new Tap(variable.position(), rectifier);
    }

    @Override
    public List<Tap> nest(Unit unit, int layer, List<Tap> ports) {
        return unit.draw(this, layer, ports);
    }

    /** The size of the patch with that row. */
    NetworkSize size(double[] row) {
        Interruption.check();
        Canvas.Counting counting = new Canvas.Counting();
        counting.add(fixed.size(widths.length));
        variables.forEach(variable -> variable.draw(counting, 0, source -> source, row));
        return counting.size(widths.length);
    }

    /** Draws the patch with that row, and returns where its results are. */
    List<Tap> draw(Canvas canvas, int firstLayer, List<Tap> ports, double[] row) {
        // A patch's neurons follow each other within each layer, so one offset places them all.
        int[] offsets = new int[widths.length];
        for (Stroke stroke : strokes) {
            int layer = stroke.layer();
            IntUnaryOperator place =
                    layer == 0 ? port -> ports.get(port).position() : source -> offsets[layer - 1] + source;
            offsets[layer] = stroke.draw(canvas, firstLayer + layer, place, row) - stroke.position();
        }
        known.forEach(
                each -> canvas.bound(firstLayer + each.layer(), offsets[each.layer()] + each.position(), each.sum()));
        return results.stream()
                .map(tap -> tap.at(offsets[widths.length - 1] + tap.position()))
                .toList();
    }

    private record Known(int layer, int position, Interval sum) {}

    /** One neuron, or the units of one rectifier. */
    private sealed interface Stroke {
        int layer();

        int position();

        /** Returns its position on the canvas. */
        int draw(Canvas canvas, int onCanvas, IntUnaryOperator place, double[] row);
    }

    private record Fixed(int layer, int position, int[] sources, double[] weights, double bias) implements Stroke {
        @Override
        public int draw(Canvas canvas, int onCanvas, IntUnaryOperator place, double[] row) {
            for (int term = 0; term < sources.length; term++) {
                canvas.addWeight(onCanvas, place.applyAsInt(sources[term]), weights[term]);
            }
            return canvas.endNeuron(onCanvas, bias);
        }
    }

    private record Variable(int layer, int position, Varying.Half neuron, List<Tap> read, Rectifier rectifier)
            implements Stroke {
        @Override
        public int draw(Canvas canvas, int onCanvas, IntUnaryOperator place, double[] row) {
            List<Tap> placed = new ArrayList<>(read);
            placed.replaceAll(tap -> tap.at(place.applyAsInt(tap.position())));
            return neuron.row(row, placed).draw(canvas, onCanvas, 0, rectifier).position();
        }
    }
}
