package dev.epsnet.manifolds.shapes;

import dev.epsnet.api.domain.Embedding;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import java.util.List;
import java.util.Optional;

/** Another manifold, turned into a space of more dimensions by the first columns of a cosine transform. */
record EmbeddedManifold(Manifold base, Embedding map) implements DerivedManifold {
    static final Provider<Manifold> PROVIDER = new Provider<>(
            "embedded",
            "another manifold, placed without distortion in more dimensions",
            List.of(
                    Option.required("base", "the manifold to place; the target uses its coordinates"),
                    Option.required("ambient", "the number of inputs")),
            EmbeddedManifold::from);

    private static final int MAX_ENTRIES = 1 << 22;

    private static EmbeddedManifold from(Settings settings) {
        Manifold base = settings.manifold("base");
        if (base.thickness() > 0) {
            throw settings.get("base").error("cannot be a tube. Put the tube around the embedded manifold instead");
        }
        int inner = base.inputs().size();
        int ambient = settings.get("ambient").integerUpToLimit(inner, ShapesPlugin.MAX_INPUTS);
        if ((long) inner * ambient > MAX_ENTRIES) {
            throw new OutOfReachException("Placing " + inner + " inputs in " + ambient + " passes the limit of "
                    + Wording.count(MAX_ENTRIES) + " on their product.");
        }
        double[][] cosines = new double[inner][ambient];
        for (int k = 0; k < inner; k++) {
            for (int j = 0; j < ambient; j++) {
                long quarterSteps = (2L * j + 1) * (2L * k + 1) % (8L * ambient);
                cosines[k][j] = Math.sqrt(2.0 / ambient) * StrictMath.cos(Math.PI * quarterSteps / (4.0 * ambient));
            }
        }
        Embedding outer = new Embedding(cosines);
        double[][] columns = new double[base.coordinates().size()][];
        for (int k = 0; k < columns.length; k++) {
            double[] axis = new double[columns.length];
            axis[k] = 1;
            columns[k] = base.embedding().isPresent() ? outer.lift(base.lift(axis)) : cosines[k];
        }
        return new EmbeddedManifold(base, new Embedding(columns));
    }

    @Override
    public Optional<Embedding> embedding() {
        return Optional.of(map);
    }
}
