package dev.epsnet.backbones.transformer.routed;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.backbones.transformer.ExactKernel;
import dev.epsnet.backbones.transformer.InlinedCircuit;
import dev.epsnet.backbones.transformer.TokenNetwork;
import java.util.List;
import java.util.OptionalDouble;

/**
 * A transformer with one token for each colour of a gate. Each token fetches the best patch of its colour from a memory
 * and runs the shared wiring on it, and a softmax over the tokens then selects the best. Any other gate is written out.
 */
public final class RoutedTransformer implements Backbone {
    public static final Provider<Backbone> PROVIDER = new Provider<>(
            "transformer",
            "a transformer that fetches a patch by attention and multiplies exactly",
            List.of(),
            settings -> new RoutedTransformer());

    /** A patch that is a margin below the best has e to the minus this of its weight, which rounds to nothing. */
    private static final double CLOSED = 50;

    @Override
    public Lowering lower(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        TokenNetwork.requireRelu(activation);
        Circuit flat = InlinedCircuit.of(circuit, RoutedTransformer::isFetched).circuit();
        int tokens = flat.ops().stream()
                .mapToInt(op -> op instanceof Op.Patches patches
                        ? PatchRouting.colours((Gate.Nearest) patches.gate()).size()
                        : 1)
                .reduce(1, Math::max);
        ResidualStream residual = new ResidualStream(tokens, activation);
        return residual.network(flat.inputs(), TransformerLowering.whole(residual, flat));
    }

    private static boolean isFetched(Op.Patches patches) {
        Family family = patches.families().get(0);
        return patches.gate() instanceof Gate.Nearest
                && patches.families().size() == 1
                && family.size() > 1
                && family.body().ops().stream().noneMatch(Op.Patches.class::isInstance);
    }

    static double sharpness(Gate.Nearest gate) {
        return CLOSED / gate.margin();
    }

    @Override
    public OptionalDouble softmaxSharpness(Op.Patches patches) {
        return isFetched(patches)
                ? OptionalDouble.of(sharpness((Gate.Nearest) patches.gate()))
                : OptionalDouble.empty();
    }

    @Override
    public boolean realises(Class<? extends Gate> gate) {
        return gate == Gate.Nearest.class;
    }

    @Override
    public boolean wantsSharedWiring() {
        return true;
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
