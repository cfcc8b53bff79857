package dev.epsnet.backbones;

import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.backbones.deeprelu.DeepReluBackbone;
import dev.epsnet.backbones.transformer.narrow.NarrowTransformer;
import dev.epsnet.backbones.transformer.routed.RoutedTransformer;
import java.util.List;

/** Offers the built-in backbones. */
public final class BackbonesPlugin implements Plugin {
    /** The built-in constructions and backbones are one plugin, which model files know by this name. */
    @Override
    public String name() {
        return "epsnet-approximators";
    }

    @Override
    public List<Provider<Backbone>> backbones() {
        return List.of(
                new Provider<>(
                        "deep-relu",
                        "a strictly layered sparse network",
                        List.of(),
                        settings -> new DeepReluBackbone()),
                RoutedTransformer.PROVIDER,
                NarrowTransformer.PROVIDER);
    }
}
