package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Embedding;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.hipparchus.util.MathArrays;

/**
 * A place among the inputs: a site, and a step from it along a normal, which is empty unless the manifold has a
 * thickness. The array must not be changed.
 */
public record ProbePoint(Site site, double[] step) {
    private static final double[] NO_STEP = {};

    /** A step to the tube's surface stops this fraction short, so that rounding cannot take it outside. */
    private static final double SHORT = 1e-12;

    /** The fraction of a parameter's range within which another point shows how the manifold bends. */
    private static final double BEND = 0.05;

    /** A probe whose direction is uniform among the normals, and whose distance is uniform up to the thickness. */
    public static ProbePoint random(ManifoldDomain domain, Site site, SplittableRandom random) {
        return domain.manifold().thickness() == 0
                ? new ProbePoint(site, NO_STEP)
                : toward(domain, site, noise(domain, random), random.nextDouble());
    }

    /**
     * A probe where a network is likely to do worst. Half are on the tube's surface, and most point toward or away from another
     * part of the manifold, which a random direction in many dimensions hardly ever does.
     */
    public static ProbePoint searching(ManifoldDomain domain, Site site, SplittableRandom random) {
        Interruption.check();
        if (domain.manifold().thickness() == 0) {
            return new ProbePoint(site, NO_STEP);
        }
        double share = Math.min(1, 2 * random.nextDouble());
        if (random.nextInt(4) == 0) {
            return toward(domain, site, noise(domain, random), share);
        }
        double[] other = domain.coordinates(domain.near(site, random.nextBoolean() ? BEND : 1, random));
        double[] chord = domain.manifold().lift(MathArrays.ebeSubtract(other, domain.coordinates(site)));
        return toward(domain, site, MathArrays.scale(random.nextBoolean() ? 1 : -1, chord), share);
    }

    /** That many {@link #searching} probes, at evenly spread sites. */
    public static List<ProbePoint> spread(ManifoldDomain domain, int count, SplittableRandom random) {
        return domain.spreadSites(count, random).stream()
                .map(site -> searching(domain, site, random))
                .toList();
    }

    /** The network's inputs at {@link #spread} probes. */
    public static double[][] spreadInputs(Manifold manifold, int count, SplittableRandom random) {
        ManifoldDomain domain = new ManifoldDomain(manifold);
        return spread(domain, count, random).stream()
                .map(probe -> probe.inputs(manifold, domain.coordinates(probe.site)))
                .toArray(double[][]::new);
    }

    /** A probe nearby: the site moves by up to that fraction of each range, and the step by some more of the thickness. */
    public ProbePoint near(ManifoldDomain domain, double fraction, SplittableRandom random) {
        Site moved = domain.near(site, fraction, random);
        double thickness = domain.manifold().thickness();
        if (thickness == 0) {
            return new ProbePoint(moved, NO_STEP);
        }
        double[] nudged = MathArrays.scale(1 / thickness, step);
        double stride = Math.sqrt(fraction) * random.nextDouble();
        double share = MathArrays.safeNorm(nudged) + stride * (2 * random.nextDouble() - 1);
        Vectors.addTo(nudged, stride / Math.sqrt(step.length), noise(domain, random));
        return toward(domain, moved, nudged, Math.min(1, share));
    }

    /** The network's inputs, given the site's own coordinates. */
    public double[] inputs(Manifold manifold, double[] coordinates) {
        double[] onManifold = manifold.lift(coordinates);
        return step.length == 0 ? onManifold : MathArrays.ebeAdd(onManifold, step);
    }

    private static double[] noise(ManifoldDomain domain, SplittableRandom random) {
        int inputs = domain.manifold()
                .embedding()
                .map(Embedding::ambient)
                .orElse(domain.piece(0).coordinates().resultCount());
        return DoubleStream.generate(random::nextGaussian).limit(inputs).toArray();
    }

    /** Goes that share of the thickness along the normal part of the direction, if there is one to be had. */
    private static ProbePoint toward(ManifoldDomain domain, Site site, double[] direction, double share) {
        double[] normal = ManifoldTangents.frame(domain, site)
                .map(frame -> ManifoldTangents.without(Matrices.map(frame, domain.manifold()::lift), direction))
                .orElseGet(() -> new double[direction.length]);
        double length = MathArrays.safeNorm(normal);
        boolean isNormal = length > 1e-6 * MathArrays.safeNorm(direction);
        return new ProbePoint(
                site,
                MathArrays.scale(
                        isNormal ? (1 - SHORT) * share * domain.manifold().thickness() / length : 0, normal));
    }
}
