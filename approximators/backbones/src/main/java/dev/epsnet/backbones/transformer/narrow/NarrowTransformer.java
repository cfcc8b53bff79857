package dev.epsnet.backbones.transformer.narrow;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.backbones.transformer.ExactKernel;
import dev.epsnet.backbones.transformer.InlinedCircuit;
import dev.epsnet.backbones.transformer.TokenNetwork;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A transformer that spends a token on each scalar. Every head links one token to one other, by their addresses. */
public record NarrowTransformer(boolean hasAngularAddresses) implements Backbone {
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

    /** The most heads in writing out a gate, for each patch and for each of its outputs, besides those of its score. */
    private static final int MOST_HEADS_IN_GATE = 16;

    /** Below this many operations a circuit is simply lowered to be counted. */
    private static final long FEW_OPS = 20_000;

    @Override
    public Lowering lower(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        TokenNetwork.requireRelu(activation);
        TokenAssignment tokens = TokenAssignment.of(InlinedCircuit.of(circuit, patches -> false), inputRanges);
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
        if (InlinedCircuit.count(circuit, op -> 1, patches -> false) <= FEW_OPS) {
            return lower(circuit, inputRanges, activation).size();
        }
        long heads = circuit.inputs()
                + circuit.outputs().size()
                + InlinedCircuit.count(circuit, NarrowTransformer::mostHeads, patches -> false);
        long blocks = mostBlocks(circuit);
        return new NetworkSize(
                MOST_WEIGHTS_PER_HEAD * heads + MOST_WEIGHTS_PER_FEED_FORWARD * blocks,
                6 * blocks * heads,
                (int) Math.min(Integer.MAX_VALUE, 2 + 4 * blocks),
                Double.POSITIVE_INFINITY);
    }

    private static long mostHeads(Op op) {
        if (op instanceof Op.Patches patches) {
            boolean isSum = patches.gate() instanceof Gate.Support;
            return (long) patches.gate().patches()
                    * (isSum ? op.width() : op.arguments().size() + MOST_HEADS_IN_GATE * (1L + op.width()));
        }
        return op instanceof Affine map
                ? Math.max(1, map.size())
                : op instanceof Op.Relu ? 1 : op instanceof Op.Clamp ? 4 : 2;
    }

    /** Along the longest chain of operations, each takes at most three blocks, and a gate some for each halving. */
    private static long mostBlocks(Circuit circuit) {
        List<Long> ready = new ArrayList<>(Collections.nCopies(circuit.inputs(), 0L));
        for (Op op : circuit.ops()) {
            long own = op instanceof Affine || op instanceof Op.Relu ? 1 : 3;
            if (op instanceof Op.Patches patches) {
                own = patches.families().stream()
                                .mapToLong(family -> mostBlocks(family.body()))
                                .max()
                                .orElseThrow()
                        + (patches.gate() instanceof Gate.Support ? 1 : 8 * Integer.SIZE);
            } else if (op instanceof Op.Block block) {
                own = mostBlocks(block.body());
            }
            ready.addAll(Collections.nCopies(
                    op.width(),
                    own + op.arguments().stream().mapToLong(ready::get).max().orElse(0)));
        }
        return 1 + Collections.max(ready);
    }

    @Override
    public boolean realises(Class<? extends Gate> gate) {
        return InlinedCircuit.writesOut(gate);
    }

    @Override
    public Kernel square(Op.Square square) {
        return ExactKernel.INSTANCE;
    }

    @Override
    public PairKernel product(Op.Product product) {
        return ExactKernel.INSTANCE;
    }
}
