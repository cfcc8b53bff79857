package dev.epsnet.backbones.transformer.routed;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.network.Attention;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs the patches of one family. A token that fetches a mixture of two patches computes nonsense, but the two have one
 * colour, so they are not both open, and the closed one's part in the result rounds to nothing.
 */
record PatchRouting(Gate.Nearest gate, Family family) {
    /** A patch that is a margin below the best has e to the minus this of its weight, which rounds to nothing. */
    private static final double CLOSED = 50;

    /** The routing, if the patches are one family, hold no further gate and are joined by a maximum. */
    static Optional<PatchRouting> of(Op.Patches op) {
        Family family = op.families().get(0);
        boolean sharesWiring = op.families().size() == 1
                && family.size() > 1
                && family.body().ops().stream().allMatch(inner -> inner.bodies().isEmpty());
        return sharesWiring && op.gate() instanceof Gate.Nearest gate
                ? Optional.of(new PatchRouting(gate, family))
                : Optional.empty();
    }

    /** The colours in use. */
    List<Integer> colours() {
        return gate.colours().stream().distinct().toList();
    }

    /** The factor on the scores in a softmax. */
    double sharpness() {
        return CLOSED / gate.margin();
    }

    List<Affine> write(ResidualStream residual, List<Affine> arguments) {
        List<Affine> query =
                Stream.concat(arguments.stream(), Stream.of(Affine.constant(1))).toList();
        // A coefficient that the wiring uses many times is held once.
        Map<List<Double>, Integer> memoryRows = new LinkedHashMap<>();
        List<Integer> held = Arrays.stream(table(arguments.size()))
                .map(values ->
                        memoryRows.computeIfAbsent(Arrays.stream(values).boxed().toList(), key -> memoryRows.size()))
                .toList();
        Attention.Memory memory = new Attention.Memory(memoryRows.keySet().stream()
                .map(values -> values.stream().mapToDouble(Double::doubleValue).toArray())
                .toList());
        List<Integer> colours = colours();
        List<Integer> tokens = IntStream.range(0, residual.tokens()).boxed().toList();
        double sharpness = sharpness();
        List<Affine> rows = residual.lookUp(
                query,
                held.subList(0, query.size()).stream()
                        .map(row -> Affine.of(row).times(sharpness))
                        .toList(),
                memoryRows.values().stream().map(Affine::of).toList(),
                Optional.of(memory),
                new Attention.Mask(
                        tokens.stream()
                                .map(token -> colours.get(token % colours.size()))
                                .toList(),
                        gate.colours()));
        List<Affine> fetched = held.stream().map(rows::get).toList();
        Affine score = residual.innerProduct(fetched.subList(0, query.size()), query);
        List<Affine> values =
                TransformerLowering.patch(residual, family, fetched.subList(query.size(), fetched.size()), arguments);
        // Tokens that another gate needs, and that only repeat a colour here, have no vote.
        Attention.Mask voters = new Attention.Mask(
                Collections.nCopies(tokens.size(), 0),
                tokens.stream().map(token -> token / colours.size()).toList());
        return residual.lookUp(List.of(Affine.constant(sharpness)), List.of(score), values, Optional.empty(), voters);
    }

    /** By entry and then patch: the score's weights, its constant, and the patch's row. */
    private double[][] table(int arguments) {
        double[][] table = new double[arguments + 1 + family.slots().length][family.size()];
        for (int patch = 0; patch < family.size(); patch++) {
            Affine score = gate.scores().get(patch);
            for (int term = 0; term < score.size(); term++) {
                table[score.wire(term)][patch] += score.weight(term);
            }
            table[arguments][patch] = score.bias();
            double[] row = family.row(patch);
            for (int place = 0; place < row.length; place++) {
                table[arguments + 1 + place][patch] = row[place];
            }
        }
        return table;
    }
}
