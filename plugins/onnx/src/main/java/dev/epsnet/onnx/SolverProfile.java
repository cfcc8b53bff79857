package dev.epsnet.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Edition;
import dev.epsnet.api.spi.Exportable;
import dev.epsnet.api.spi.Exporter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The network as a chain of dense Gemm and Relu nodes, which is what OMLT, Gurobi and Marabou all read. Beside it go
 * the bounds that a mixed-integer formulation needs.
 */
record SolverProfile(Precision precision) implements Exporter {
    @Override
    public Plan plan(Exportable source) {
        Edition edition = source.reluEdition(precision);
        List<Long> widths = edition.widths()
                .orElseThrow(() ->
                        new BadInputException("The solver profile needs a plain chain of layers, which the backbone "
                                + source.model().recipe().backbone().name()
                                + " does not make. Use --profile runtime, or build with --backbone deep-relu."));
        double numbers = 0;
        long columns = source.model().inputs().size();
        for (long rows : widths) {
            numbers += (double) rows * (double) (columns + 1);
            columns = rows;
        }
        OnnxFile.requireRoom(
                numbers * precision.bytes(),
                "The solver profile stores every zero. Use --profile runtime, or make a smaller network, with a larger epsilon or with --max-weights.");
        return new Plan(edition, OnnxFile.of(source, edition, SolverProfile::draw))
                .with(
                        ".bounds.json",
                        out -> out.write(source.json(inputBounds(source)).getBytes(UTF_8)))
                .with(
                        ".neurons.json",
                        out -> out.write(source.json(neuronBounds(edition)).getBytes(UTF_8)));
    }

    private static void draw(OnnxGraph graph, Network network) {
        String value = OnnxGraph.INPUT;
        int columns = network.inputs();
        int depth = 0;
        for (Layer layer : network.layers()) {
            if (layer instanceof SparseAffine affine) {
                value = gemm(graph, nodeName(depth++), affine, value, columns);
                columns = affine.rows();
            } else {
                value = graph.node("Relu", value);
            }
        }
    }

    /** With a bias and every attribute written out, since the solvers' parsers know no defaults. */
    private static String gemm(OnnxGraph graph, String name, SparseAffine layer, String value, int columns) {
        OnnxGraph.ConstantBuffer weights = graph.reals(layer.rows(), columns);
        OnnxGraph.ConstantBuffer biases = graph.reals(layer.rows());
        for (int row = 0; row < layer.rows(); row++) {
            Map<Integer, Double> terms = new HashMap<>();
            for (int entry = layer.start(row); entry < layer.end(row); entry++) {
                weights.set(
                        row * columns + layer.column(entry),
                        terms.merge(layer.column(entry), layer.weight(entry), Double::sum));
            }
            biases.set(row, layer.bias(row));
        }
        return graph.namedNode(
                name,
                "Gemm",
                List.of(value, weights.name(), biases.name()),
                OnnxGraph.real("alpha", 1),
                OnnxGraph.real("beta", 1),
                OnnxGraph.integer("transB", 1));
    }

    /** In the form that OMLT looks for beside a network. */
    private static List<Map<String, Object>> inputBounds(Exportable source) {
        List<Map<String, Object>> entries = new ArrayList<>();
        for (Interval range : source.inputBounds()) {
            entries.add(new TreeMap<>(
                    Map.of("key", entries.size(), "lower_bound", range.low(), "upper_bound", range.high())));
        }
        return entries;
    }

    private static List<Map<String, Object>> neuronBounds(Edition edition) {
        List<Map<String, Object>> layers = new ArrayList<>();
        for (List<Interval> rows : edition.neuronBounds()) {
            Map<String, Object> layer = new LinkedHashMap<>();
            layer.put("node", nodeName(layers.size()));
            layer.put("lower", rows.stream().map(Interval::low).toList());
            layer.put("upper", rows.stream().map(Interval::high).toList());
            layers.add(layer);
        }
        return layers;
    }

    private static String nodeName(int depth) {
        return "layer_" + depth;
    }
}
