package dev.epsnet.backbones.transformer.routed;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Attention;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.backbones.transformer.TokenNetwork;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of the tokens, and the blocks that write them. Each row is written once, in the first block that can, so a
 * value is simply a map whose wires number rows. Even stages are attention, and odd ones feed-forward networks.
 */
final class ResidualStream {
    private final int tokens;
    private final Activation activation;

    /** For each row, the first stage that can read it. */
    private final List<Integer> ready = new ArrayList<>();

    /** The map of the inputs that each of the first rows starts with. */
    private final Map<Integer, Affine> embedded = new LinkedHashMap<>();

    private final SortedMap<Integer, ResidualStage> stages = new TreeMap<>();

    private static final class ResidualStage {
        final List<Attention> lookUps = new ArrayList<>();
        final List<Attention.Head> products = new ArrayList<>();
        final List<Affine> hidden = new ArrayList<>();
        final Map<Integer, Affine> results = new HashMap<>();
    }

    ResidualStream(int tokens, Activation activation) {
        this.tokens = tokens;
        this.activation = activation;
    }

    int tokens() {
        return tokens;
    }

    /** A row that every token starts with. */
    Affine embed(Affine ofInputs) {
        embedded.put(ready.size(), ofInputs);
        return Affine.of(row(-1));
    }

    /** The inner product, by a head in which each token attends to itself: {@code relu(s) - relu(-s)} is s. */
    Affine innerProduct(List<Affine> left, List<Affine> right) {
        int stage = stage(Stream.concat(left.stream(), right.stream()), 0);
        int row = row(stage);
        SparseAffine key = TokenNetwork.layer(right);
        for (double sign : left.equals(right) ? List.of(1.0) : List.of(1.0, -1.0)) {
            at(stage)
                    .products
                    .add(new Attention.Head(
                            TokenNetwork.layer(left.stream()
                                    .map(value -> value.times(sign))
                                    .toList()),
                            key,
                            TokenNetwork.layer(List.of(Affine.constant(sign))),
                            List.of(row),
                            Optional.empty()));
        }
        return Affine.of(row);
    }

    /** The first value's positive part, less that of any second. */
    Affine rectified(List<Affine> values) {
        int stage = stage(values.stream(), 1);
        ResidualStage network = at(stage);
        Affine first = Affine.of(network.hidden.size());
        network.results.put(
                ready.size(), values.size() == 1 ? first : first.plus(-1, Affine.of(network.hidden.size() + 1)));
        network.hidden.addAll(values);
        return Affine.of(row(stage));
    }

    /** The results of one softmax head. Its keys and values are maps of the memory's rows, if it has one. */
    List<Affine> lookUp(
            List<Affine> query,
            List<Affine> key,
            List<Affine> value,
            Optional<Attention.Memory> memory,
            Attention.Mask mask) {
        int stage = stage(
                memory.isPresent()
                        ? query.stream()
                        : Stream.of(query, key, value).flatMap(List::stream),
                0);
        List<Integer> written = value.stream().map(each -> row(stage)).toList();
        Attention.Head head = new Attention.Head(
                TokenNetwork.layer(query),
                TokenNetwork.layer(key),
                TokenNetwork.layer(value),
                written,
                Optional.empty());
        at(stage).lookUps.add(new Attention(tokens, Attention.Weighting.SOFTMAX, memory, mask, List.of(head)));
        return written.stream().map(Affine::of).toList();
    }

    private int stage(Stream<Affine> read, int parity) {
        int first = read.flatMap(value -> value.arguments().stream())
                .mapToInt(ready::get)
                .max()
                .orElse(0);
        return first + (first + parity) % 2;
    }

    private int row(int stage) {
        ready.add(stage + 1);
        return ready.size() - 1;
    }

    private ResidualStage at(int stage) {
        return stages.computeIfAbsent(stage, key -> new ResidualStage());
    }

    /** The network that reads those values off its first token. */
    TokenNetwork network(int inputs, List<Affine> outputs) {
        int width = Math.max(1, ready.size());
        List<Affine> copies = new ArrayList<>(Collections.nCopies(width * tokens, Affine.constant(0)));
        int feature = 0;
        for (int row : embedded.keySet()) {
            Collections.fill(copies.subList(row * tokens, (row + 1) * tokens), Affine.of(feature++));
        }
        List<Affine> features = embedded.isEmpty() ? List.of(Affine.constant(0)) : List.copyOf(embedded.values());
        List<Layer> layers = new ArrayList<>(List.of(TokenNetwork.layer(features), TokenNetwork.layer(copies)));
        List<Integer> each = IntStream.range(0, tokens).boxed().toList();
        for (ResidualStage stage : stages.values()) {
            layers.addAll(stage.lookUps);
            if (!stage.products.isEmpty()) {
                layers.add(new Attention(
                        tokens,
                        Attention.Weighting.RELU,
                        Optional.empty(),
                        new Attention.Mask(each, each),
                        stage.products));
            }
            if (!stage.hidden.isEmpty()) {
                List<Affine> changes = IntStream.range(0, width)
                        .mapToObj(row -> stage.results.getOrDefault(row, Affine.constant(0)))
                        .toList();
                layers.add(new Layer.FeedForward(
                        tokens,
                        List.of(
                                TokenNetwork.layer(stage.hidden),
                                new Layer.Activate(activation),
                                TokenNetwork.layer(changes))));
            }
        }
        List<Affine> ofFirstToken = IntStream.range(0, width)
                .mapToObj(row -> Affine.of(row * tokens))
                .toList();
        layers.add(TokenNetwork.layer(
                outputs.stream().map(output -> output.after(ofFirstToken)).toList()));
        return new TokenNetwork(new Network(inputs, layers), tokens, width);
    }
}
