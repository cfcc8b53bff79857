package dev.epsnet.backbones.transformer.narrow;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.InlinedCircuit;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.backbones.transformer.TokenNetwork;
import dev.epsnet.backbones.transformer.TransformerBackbone;
import java.util.List;

/** A transformer that spends a token on each scalar. Every head links one token to one other, by their addresses. */
public record NarrowTransformer(boolean hasAngularAddresses) implements TransformerBackbone {
    public static final Provider<Backbone> PROVIDER = new Provider<>(
            "narrow-transformer",
            "a transformer with five rows to a token, and a token for each scalar",
            List.of(Option.optional(
                    "addresses",
                    "integer, which is exact; or the paper's angular, which float64 spoils beyond some thousand tokens",
                    "integer")),
            settings -> new NarrowTransformer(
                    settings.get("addresses").oneOf("integer", "angular").equals("angular")));

    /** Six in the query, six in the key and one in the value, and three addresses for the token that it may bring. */
    private static final int MOST_WEIGHTS_PER_HEAD = 16;

    private static final int MOST_WEIGHTS_PER_FEED_FORWARD = 24;

    /** Below this many operations a circuit is simply lowered to be counted. */
    private static final long FEW_OPS = 20_000;

    @Override
    public Lowering lower(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        TokenNetwork.requireRelu(activation);
        TokenAssignment tokens = TokenAssignment.of(InlinedCircuit.of(circuit), inputRanges);
        TokenAddresses addresses = hasAngularAddresses
                ? new TokenAddresses.AngularAddresses(tokens.count())
                : new TokenAddresses.IntegerAddresses();
        return new TokenNetwork(
                new NarrowBlockWeights(tokens, addresses, activation).network(),
                tokens.count(),
                NarrowBlockWeights.WIDTH);
    }

    @Override
    public NetworkSize sizeBound(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        NarrowSizeBound bound = NarrowSizeBound.of(circuit);
        if (bound.operations() <= FEW_OPS) {
            return lower(circuit, inputRanges, activation).size();
        }
        long heads = circuit.inputs() + circuit.outputs().size() + bound.heads();
        long blocks = bound.blocks();
        return new NetworkSize(
                MOST_WEIGHTS_PER_HEAD * heads + MOST_WEIGHTS_PER_FEED_FORWARD * blocks,
                6 * blocks * heads,
                (int) Math.min(Integer.MAX_VALUE, 2 + 4 * blocks),
                Double.POSITIVE_INFINITY);
    }
}
