package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Settings;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** How far a point may be from a manifold and still have one nearest point, and how that is known. */
public record ManifoldReach(double value, ReachSource source) {
    /** The option by which users state a reach that the manifold does not know. */
    public static final Option OPTION =
            Option.automatic("reach", "the manifold's reach, if it does not know its own; estimated if not given");

    private static final int MAX_SAMPLES = 1_000;
    private static final int MIN_SAMPLES = 150;
    private static final double OPERATIONS = 1e8;
    private static final double NEARBY = 1e-3;
    private static final int COMPANIONS = 6;

    /** Points closer than this fraction of the manifold's size are one point, as at the two ends of a period. */
    private static final double SAME = 1e-5;

    /** How a reach is known. */
    public enum ReachSource {
        EXACT,
        DECLARED,
        /** From samples. It errs high, which is the unsafe side. */
        ESTIMATED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static OptionalDouble declared(Settings settings) {
        return settings.given(OPTION.name()).stream()
                .mapToDouble(Spec::positive)
                .findAny();
    }

    /** The manifold's own reach, or else the declared one, or else an estimate. */
    public static ManifoldReach of(Manifold manifold, OptionalDouble declared) {
        if (manifold.reach().isPresent()) {
            return new ManifoldReach(manifold.reach().getAsDouble(), ReachSource.EXACT);
        }
        return declared.isPresent()
                ? new ManifoldReach(declared.getAsDouble(), ReachSource.DECLARED)
                : new ManifoldReach(estimate(new ManifoldDomain(manifold)), ReachSource.ESTIMATED);
    }

    /** Federer's formula: the least radius of a ball that touches the manifold at one point and reaches another. */
    private static double estimate(ManifoldDomain domain) {
        SplittableRandom random = new SplittableRandom(0);
        double perPair = domain.manifold().coordinates().size() * (domain.dimension() + 1.0);
        List<Site> sites = domain.spreadSites(
                (int) Math.max(MIN_SAMPLES, Math.min(MAX_SAMPLES, Math.sqrt(OPERATIONS / perPair))), random);
        List<double[]> points = sites.stream().map(domain::coordinates).toList();
        double size = ManifoldDomain.spans(points).stream()
                .mapToDouble(Interval::width)
                .max()
                .orElseThrow();
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < sites.size(); i++) {
            Site site = sites.get(i);
            Optional<double[][]> frame = ManifoldTangents.frame(domain, site);
            List<double[]> others = new ArrayList<>(points);
            IntStream.range(0, COMPANIONS)
                    .forEach(each -> others.add(domain.coordinates(domain.near(site, NEARBY, random))));
            for (double[] other : frame.isPresent() ? others : List.<double[]>of()) {
                double[] chord = MathArrays.ebeSubtract(other, points.get(i));
                double squared = Vectors.dot(chord, chord);
                double[] along = Matrices.times(frame.orElseThrow(), chord);
                double rise = squared - Vectors.dot(along, along);
                if (squared > Math.pow(SAME * size, 2) && rise > 1e-12 * squared) {
                    least = Math.min(least, squared / (2 * Math.sqrt(rise)));
                }
            }
        }
        return least;
    }

    /** The same reach, or the manifold's size if that is less, as it is for a flat one. */
    public ManifoldReach within(ManifoldDomain domain) {
        double diagonal = 2 * domain.manifold().thickness()
                + MathArrays.safeNorm(ManifoldExtent.of(domain).coordinates().stream()
                        .mapToDouble(Interval::width)
                        .toArray());
        return new ManifoldReach(Math.min(value, 2 * diagonal), source);
    }

    public Spec details() {
        return Spec.EMPTY.with("reachUsed", value).with("reachIs", source.label());
    }
}
