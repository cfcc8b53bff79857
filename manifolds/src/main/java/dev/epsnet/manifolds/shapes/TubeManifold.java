package dev.epsnet.manifolds.shapes;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import dev.epsnet.manifolds.geometry.ManifoldReach;
import java.util.List;
import java.util.OptionalDouble;

/** The points within a radius of another manifold along its normals. The target is taken at the nearest point of that. */
record TubeManifold(Manifold base, double thickness) implements DerivedManifold {
    static final Provider<Manifold> PROVIDER = new Provider<>(
            "tube",
            "noisy inputs around another manifold; the target is taken at the nearest point",
            List.of(
                    Option.required("base", "the manifold inside; the target uses its coordinates"),
                    Option.automatic("radius", "how far an input may lie from the base"),
                    Option.automatic("q", "the same as a fraction of the base's reach, in place of 'radius'")),
            TubeManifold::from);

    private static TubeManifold from(Settings settings) {
        Manifold base = settings.manifold("base");
        if (base.isConstrained()) {
            throw settings.get("base").error("is cut down by 'where', which a tube cannot follow");
        }
        if (settings.given("radius").isPresent() == settings.given("q").isPresent()) {
            throw new BadInputException("A tube needs either 'radius' or 'q', and not both.");
        }
        ManifoldReach reach = ManifoldReach.of(base, OptionalDouble.empty());
        String key = settings.given("radius").isPresent() ? "radius" : "q";
        if (key.equals("q") && Double.isInfinite(reach.value())) {
            throw settings.get("q")
                    .error("is a fraction of the reach, and a flat base has no finite one. Give 'radius'");
        }
        double thickness = base.thickness()
                + ShapeSupport.positive(settings, key) * (key.equals("q") ? reach.value() - base.thickness() : 1);
        if (thickness >= reach.value()) {
            throw new BadInputException("The tube's radius, " + Wording.number(thickness) + ", must be less than the "
                    + (reach.source() == ManifoldReach.ReachSource.EXACT ? "" : "estimated ")
                    + "reach of its base, which is "
                    + Wording.number(reach.value(), 4) + ". Beyond that an input may have two nearest points.");
        }
        return new TubeManifold(base, thickness);
    }
}
