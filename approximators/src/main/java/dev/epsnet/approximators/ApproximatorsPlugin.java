package dev.epsnet.approximators;

import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.approximators.bumps.Bumps;
import dev.epsnet.approximators.compact.Compact;
import dev.epsnet.approximators.compose.Compose;
import dev.epsnet.approximators.deeprelu.DeepRelu;
import dev.epsnet.approximators.narrow.NarrowTransformer;
import dev.epsnet.approximators.smooth.HolderClass;
import dev.epsnet.approximators.tayloratlas.TaylorAtlas;
import dev.epsnet.approximators.taylorgrid.TaylorGrid;
import dev.epsnet.approximators.transformer.Transformer;
import java.util.List;

/** Offers the built-in constructions, function classes and backbones. */
public final class ApproximatorsPlugin implements Plugin {
    @Override
    public String name() {
        return "epsnet-approximators";
    }

    @Override
    public List<Provider<Construction>> constructions() {
        return List.of(
                Compact.PROVIDER,
                new Provider<>(
                        "compose",
                        "follows a formula in the network's inputs, in any number of dimensions",
                        List.of(),
                        settings -> new Compose()),
                TaylorGrid.PROVIDER,
                TaylorAtlas.PROVIDER,
                Bumps.PROVIDER);
    }

    @Override
    public List<Provider<Backbone>> backbones() {
        return List.of(
                new Provider<>("deep-relu", "a strictly layered sparse network", List.of(), settings -> new DeepRelu()),
                Transformer.PROVIDER,
                NarrowTransformer.PROVIDER);
    }

    @Override
    public List<Provider<FunctionClass>> functionClasses() {
        return List.of(HolderClass.HOLDER, HolderClass.SOBOLEV);
    }
}
