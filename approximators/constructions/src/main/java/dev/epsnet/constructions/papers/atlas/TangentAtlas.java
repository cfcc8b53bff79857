package dev.epsnet.constructions.papers.atlas;

import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.papers.covering.ManifoldCovering;
import dev.epsnet.constructions.papers.covering.TangentAnchor;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldReach;
import dev.epsnet.manifolds.geometry.NearestPointDescent;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.manifolds.geometry.TargetSample;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * An atlas: balls of one radius about points of the manifold, each projected onto the tangent space at its centre.
 *
 * @param samples points that cover the manifold finely
 */
record TangentAtlas(
        ManifoldDomain domain, ManifoldReach reach, List<TangentAnchor> anchors, List<TargetSample> samples) {
    static final int MAX_CHARTS = 20_000;

    /** Under half the reach a ball's part of the manifold is one sheet, and its projection is one to one. */
    private static final double RADIUS = 0.49;

    private static final double INNER_RADIUS = 0.48;

    /** Centres are added until every sample is within this part of the radius. Barely covering makes the partition steep. */
    private static final double COVERING = 0.5;

    /** Past this part of the inner radius, a point between the samples could be left out. */
    private static final double MOST_COVERING = 0.75;

    /** Samples to a radius, by dimension from 1. The last also serves all higher ones. */
    private static final int[] FINENESS = {64, 8, 4};

    private static final int MAX_SAMPLES = 300_000;

    /** Chooses the centres: those given as points, or that many, or as many as a good cover needs. */
    static TangentAtlas of(Task task, OptionalDouble declaredReach, Optional<Spec> wanted) {
        TargetFunction function = new TargetFunction(task);
        ManifoldDomain domain = function.domain();
        ManifoldReach reach = ManifoldReach.of(task.manifold(), declaredReach).within(domain);
        double radius = RADIUS * reach.value();
        List<TargetSample> samples = task.workers()
                .map(
                        ManifoldCovering.of(
                                domain,
                                radius / FINENESS[Math.min(domain.dimension(), FINENESS.length) - 1],
                                MAX_SAMPLES),
                        cell -> function.at(cell.centre()));
        BallCover cover = new BallCover(domain, samples);
        if (wanted.filter(Spec::isList).isPresent()) {
            wanted.get().items().forEach(point -> cover.add(located(domain, samples, point, 1e-9 * radius)));
        } else {
            int most =
                    wanted.map(count -> count.integerUpToLimit(1, MAX_CHARTS)).orElse(MAX_CHARTS);
            while (cover.anchors.size() < most && cover.radius() > (wanted.isPresent() ? 0 : COVERING * radius)) {
                Interruption.check();
                cover.add(samples.get(cover.farthest).site());
            }
        }
        if (cover.radius() > MOST_COVERING * INNER_RADIUS * reach.value()) {
            throw new OutOfReachException(
                    "With " + Wording.count(cover.anchors.size(), "chart", "charts") + " of radius "
                            + Wording.number(radius, 3) + ", "
                            + domain.describe(samples.get(cover.farthest).site())
                            + " is not well inside any. More charts are needed.");
        }
        return new TangentAtlas(domain, reach, List.copyOf(cover.anchors), samples);
    }

    private static Site located(ManifoldDomain domain, List<TargetSample> samples, Spec point, double enough) {
        double[] given = point.items().stream().mapToDouble(Spec::number).toArray();
        if (given.length != samples.get(0).coordinates().length) {
            throw point.error("must list the coordinates "
                    + Wording.list(domain.manifold().coordinates()));
        }
        return new NearestPointDescent(domain).fromNearest(given, samples, enough);
    }

    /** The radius within which a chart's indicator may be other than zero. */
    double radius() {
        return RADIUS * reach.value();
    }

    /** The radius within which a chart's share of the target may be other than zero. */
    double innerRadius() {
        return INNER_RADIUS * reach.value();
    }

    /** The most balls that hold one sample. */
    long overlap() {
        return samples.stream()
                .mapToLong(sample -> anchors.stream()
                        .filter(anchor ->
                                Vectors.squaredDistance(anchor.centre(), sample.coordinates()) < radius() * radius())
                        .count())
                .max()
                .orElseThrow();
    }

    /** Centres, and each sample's distance from the nearest. */
    private static final class BallCover {
        private final ManifoldDomain domain;
        private final List<TargetSample> samples;
        private final List<TangentAnchor> anchors = new ArrayList<>();
        private final double[] squaredDistances;
        private int farthest;

        BallCover(ManifoldDomain domain, List<TargetSample> samples) {
            this.domain = domain;
            this.samples = samples;
            this.squaredDistances = new double[samples.size()];
            Arrays.fill(squaredDistances, Double.POSITIVE_INFINITY);
        }

        void add(Site site) {
            TangentAnchor anchor = TangentAnchor.at(domain, site);
            anchors.add(anchor);
            farthest = 0;
            for (int i = 0; i < squaredDistances.length; i++) {
                squaredDistances[i] = Math.min(
                        squaredDistances[i],
                        Vectors.squaredDistance(anchor.centre(), samples.get(i).coordinates()));
                farthest = squaredDistances[i] > squaredDistances[farthest] ? i : farthest;
            }
        }

        double radius() {
            return Math.sqrt(squaredDistances[farthest]);
        }
    }
}
