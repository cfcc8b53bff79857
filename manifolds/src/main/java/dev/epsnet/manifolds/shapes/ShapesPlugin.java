package dev.epsnet.manifolds.shapes;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import java.util.List;

/** Offers the built-in manifolds. */
public final class ShapesPlugin implements Plugin {
    /** The most inputs that a built-in manifold may have. */
    static final int MAX_INPUTS = 65_536;

    @Override
    public String name() {
        return "epsnet-manifolds";
    }

    @Override
    public List<Provider<Manifold>> manifolds() {
        return List.of(
                BoxManifold.PROVIDER,
                SphereManifold.PROVIDER,
                TorusManifold.PROVIDER,
                RotationManifold.PROVIDER,
                ParametricManifold.PROVIDER,
                EmbeddedManifold.PROVIDER,
                TubeManifold.PROVIDER);
    }
}
