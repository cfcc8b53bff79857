package dev.epsnet.constructions;

import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.constructions.compact.CompactConstruction;
import dev.epsnet.constructions.compose.ComposeConstruction;
import dev.epsnet.constructions.papers.atlas.TaylorAtlasConstruction;
import dev.epsnet.constructions.papers.bumps.BumpsConstruction;
import dev.epsnet.constructions.papers.grid.TaylorGridConstruction;
import dev.epsnet.proof.norm.HolderClass;
import java.util.List;

/** Offers the built-in constructions and function classes. */
public final class ConstructionsPlugin implements Plugin {
    /** The built-in constructions and backbones are one plugin, which model files know by this name. */
    @Override
    public String name() {
        return "epsnet-approximators";
    }

    @Override
    public List<Provider<Construction>> constructions() {
        return List.of(
                CompactConstruction.PROVIDER,
                new Provider<>(
                        "compose",
                        "follows a formula in the network's inputs, in any number of dimensions",
                        List.of(),
                        settings -> new ComposeConstruction()),
                TaylorGridConstruction.PROVIDER,
                TaylorAtlasConstruction.PROVIDER,
                BumpsConstruction.PROVIDER);
    }

    @Override
    public List<Provider<FunctionClass>> functionClasses() {
        return List.of(HolderClass.HOLDER, HolderClass.SOBOLEV);
    }
}
