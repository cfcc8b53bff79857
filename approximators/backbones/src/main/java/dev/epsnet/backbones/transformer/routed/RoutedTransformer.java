package dev.epsnet.backbones.transformer.routed;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.InlinedCircuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.backbones.transformer.TokenNetwork;
import dev.epsnet.backbones.transformer.TransformerBackbone;
import java.util.List;
import java.util.OptionalDouble;

/**
 * A transformer with one token for each colour of a gate. Each token fetches the best patch of its colour from a memory
 * and runs the shared wiring on it, and a softmax over the tokens then selects the best. Any other gate is written out.
 */
public final class RoutedTransformer implements TransformerBackbone {
    public static final Provider<Backbone> PROVIDER = new Provider<>(
            "transformer",
            "a transformer that fetches a patch by attention and multiplies exactly",
            List.of(),
            settings -> new RoutedTransformer());

    @Override
    public Lowering lower(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        TokenNetwork.requireRelu(activation);
        InlinedCircuit inlined =
                InlinedCircuit.of(circuit, patches -> PatchRouting.of(patches).isPresent());
        int tokens = inlined.kept().stream()
                .mapToInt(patches ->
                        PatchRouting.of(patches).orElseThrow().colours().size())
                .reduce(1, Math::max);
        ResidualStream residual = new ResidualStream(tokens, activation);
        return residual.network(circuit.inputs(), TransformerLowering.whole(residual, inlined.circuit()));
    }

    @Override
    public OptionalDouble softmaxSharpness(Op.Patches patches) {
        return PatchRouting.of(patches).stream()
                .mapToDouble(PatchRouting::sharpness)
                .findAny();
    }

    @Override
    public boolean realises(Class<? extends Gate> gate) {
        return gate == Gate.Nearest.class;
    }

    @Override
    public boolean wantsSharedWiring() {
        return true;
    }
}
