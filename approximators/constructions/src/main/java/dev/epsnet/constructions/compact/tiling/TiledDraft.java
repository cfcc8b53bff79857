package dev.epsnet.constructions.compact.tiling;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.localfit.FeatureFrame;
import dev.epsnet.constructions.compact.localfit.FrameSelector;
import dev.epsnet.constructions.compact.synthesis.CheckPoints;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldReach;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/** Tiles under one gate, each with a fit of its own in a wiring that it shares with others. */
public final class TiledDraft implements Construction.Draft {

    /** The documented limit on one network. */
    private static final int MAX_TILES = 5_000;

    /** A round limit on how often one tile is subdivided. */
    private static final int MAX_SUBDIVISIONS = 12;

    /** A tile that still misses after two refinements has some other trouble, and is subdivided. */
    private static final double TIGHTEST = CheckPoints.TIGHTENING * CheckPoints.TIGHTENING;

    /**
     * An estimated reach errs high, so only this part is trusted. It is an unmeasured allowance; a search checks the
     * result.
     */
    private static final double REACH_SHARE = 0.95;

    private final Task task;
    private final VoronoiTiling tiling;
    private final TileMethod method;
    private final List<FittedTile> patches;

    /** What is asked of a tile. */
    private record TileRequirement(int degree, double tightness, List<Site> misses) {
        TileRequirement with(Site miss) {
            return new TileRequirement(
                    degree,
                    tightness,
                    Stream.concat(misses.stream(), Stream.of(miss)).toList());
        }
    }

    /** A fitted tile, and some places on its outline. */
    private record FittedTile(TileRequirement requirement, TileFit fit, double radius, List<Site> outline) {
        TileRequirement tightened() {
            return new TileRequirement(
                    fit.degree(), CheckPoints.TIGHTENING * requirement.tightness(), requirement.misses());
        }
    }

    /** A patch, or else more centres. */
    private record TileAttempt(Optional<FittedTile> patch, List<double[]> subdivision, Site site) {}

    private TiledDraft(VoronoiTiling tiling, TileMethod method, List<FittedTile> patches) {
        this.task = tiling.task();
        this.tiling = tiling;
        this.method = method;
        this.patches = patches;
    }

    /** How the patches of a tube find the target. */
    public enum TubeStrategy {
        /** Whichever of the others is smaller. */
        AUTO,
        POLYNOMIAL,
        PROJECTION
    }

    /**
     * Covers the task's manifold or tube.
     *
     * @throws OutOfReachException if that takes too many tiles
     */
    public static TiledDraft of(Task task, TubeStrategy strategy) {
        Manifold manifold = task.manifold();
        List<TileMethod> methods = new ArrayList<>();
        if (manifold.thickness() == 0 || strategy != TubeStrategy.PROJECTION) {
            methods.add(new DirectTileMethod(manifold.dimension(), task.outputs()));
        }
        if (manifold.thickness() > 0 && strategy != TubeStrategy.POLYNOMIAL) {
            ManifoldReach reach = ManifoldReach.of(manifold, OptionalDouble.empty());
            double fraction = manifold.thickness() / reach.value();
            methods.add(new ProjectingTileMethod(
                    manifold.dimension(),
                    task.outputs(),
                    manifold.thickness(),
                    reach.source() == ManifoldReach.ReachSource.EXACT
                            ? fraction
                            : Math.min(fraction / REACH_SHARE, (1 + fraction) / 2)));
        }
        FeatureFrame frame = manifold.thickness() > 0
                ? FrameSelector.isometric(task)
                : FeatureFrame.ofParameters(manifold)
                        .map(FeatureFrame::normalised)
                        .orElseGet(() -> FrameSelector.choose(task));
        TilingSearch.TilingChoice choice = TilingSearch.choose(task, frame, methods);
        Map<Integer, TileRequirement> requirements = new TreeMap<>();
        IntStream.range(0, choice.tiling().centres().size())
                .forEach(tile -> requirements.put(tile, new TileRequirement(choice.degree(), 1, List.of())));
        return fitted(choice.tiling(), choice.method(), List.of(), requirements);
    }

    /** Fits the tiles that have requirements, subdividing any that cannot be fitted. */
    private static TiledDraft fitted(
            VoronoiTiling start,
            TileMethod method,
            List<FittedTile> earlier,
            Map<Integer, TileRequirement> requirements) {
        SortedMap<Integer, FittedTile> patches = new TreeMap<>();
        earlier.forEach(patch -> patches.put(patches.size(), patch));
        SortedMap<Integer, TileRequirement> open = new TreeMap<>(requirements);
        VoronoiTiling tiling = start;
        for (int round = 0; !open.isEmpty(); round++) {
            List<Map.Entry<Integer, TileRequirement>> tiles = List.copyOf(new TreeMap<>(open).entrySet());
            Iterator<TileAttempt> attempts = attempts(tiling, method, tiles).iterator();
            for (Map.Entry<Integer, TileRequirement> tile : tiles) {
                TileAttempt attempt = attempts.next();
                if (attempt.patch().isPresent()) {
                    patches.put(tile.getKey(), attempt.patch().get());
                    open.remove(tile.getKey());
                    continue;
                }
                int first = tiling.centres().size();
                tiling = tiling.with(attempt.subdivision());
                if (round == MAX_SUBDIVISIONS
                        || attempt.subdivision().isEmpty()
                        || tiling.centres().size() > MAX_TILES) {
                    throw new OutOfReachException("The target is too rough near "
                            + new ManifoldDomain(start.task().manifold()).describe(attempt.site()) + " for up to "
                            + Wording.count(MAX_TILES) + " patches of one wiring.");
                }
                TileRequirement afresh = new TileRequirement(
                        TilingSearch.FIRST_DEGREE,
                        Math.max(CheckPoints.TIGHTENING, tile.getValue().tightness()),
                        tile.getValue().misses());
                open.put(tile.getKey(), afresh);
                IntStream.range(first, tiling.centres().size()).forEach(added -> open.put(added, afresh));
            }
        }
        return new TiledDraft(tiling, method, List.copyOf(patches.values()));
    }

    private static List<TileAttempt> attempts(
            VoronoiTiling tiling, TileMethod method, List<Map.Entry<Integer, TileRequirement>> tiles) {
        Task task = tiling.task();
        AtomicInteger done = new AtomicInteger();
        return task.workers().map(tiles, entry -> {
            TileRequirement requirement = entry.getValue();
            TileSampler tile = new TileSampler(tiling, entry.getKey(), requirement.misses());
            Optional<FittedTile> patch = requirement.tightness() < TIGHTEST
                    ? Optional.empty()
                    : method.fit(tile, task.tightened(requirement.tightness()).tolerances(), requirement.degree())
                            .map(fit -> new FittedTile(requirement, fit, tile.radius(), tile.outline()));
            task.progress().report("fitting patches", (double) done.incrementAndGet() / tiles.size());
            return new TileAttempt(
                    patch,
                    patch.isPresent() ? List.of() : tile.subdivision(),
                    tile.outline().get(0));
        });
    }

    /** A miss is a point of the base, so each tile that may hold inputs nearest to it is fitted more closely. */
    @Override
    public Optional<Construction.Draft> refined(List<Site> misses) {
        ManifoldDomain domain = new ManifoldDomain(task.manifold());
        Map<Integer, TileRequirement> requirements = new TreeMap<>();
        for (Site miss : misses) {
            double[] basePoint = tiling.frame().at(domain.coordinates(miss));
            double[][] tangents = tiling.tangents(miss);
            double[] distances = tiling.centres().stream()
                    .mapToDouble(centre -> MathArrays.distance(centre, basePoint))
                    .toArray();
            int nearest = OrderStatistics.lowest(distances, 1)[0];
            for (int tile = 0; tile < distances.length; tile++) {
                FittedTile patch = patches.get(tile);
                if (distances[tile] <= patch.radius() || tiling.winsAbove(basePoint, tangents, tile, nearest)) {
                    requirements.put(
                            tile,
                            requirements.getOrDefault(tile, patch.tightened()).with(miss));
                }
            }
        }
        return Optional.of(fitted(tiling, method, patches, requirements));
    }

    @Override
    public Circuit circuit() {
        CircuitBuilder builder = new CircuitBuilder(task.manifold().inputs().size());
        List<Affine> features = tiling.frame().write(builder, task.manifold());
        if (patches.size() == 1) {
            return builder.build(builder.inline(
                    method.family(List.of(patches.get(0).fit()), features.size())
                            .patch(0),
                    features));
        }
        // Unless all must share one wiring, each degree has its own, so that an easy tile does not pay for a hard one.
        Collection<List<Integer>> groups = IntStream.range(0, patches.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        tile -> task.realiser().wantsSharedWiring()
                                ? 0
                                : patches.get(tile).fit().degree(),
                        TreeMap::new,
                        Collectors.toList()))
                .values();
        List<Family> families = task.workers()
                .map(
                        List.copyOf(groups),
                        group -> method.family(
                                group.stream()
                                        .map(tile -> patches.get(tile).fit())
                                        .toList(),
                                features.size()));
        return builder.build(builder.patches(
                features, gate(groups.stream().flatMap(List::stream).toList()), families));
    }

    private Gate gate(List<Integer> order) {
        List<Affine> scores = tiling.scores();
        List<Integer> colours =
                tiling.colours(patches.stream().map(FittedTile::radius).toList());
        List<Interval> ranges = IntStream.range(0, task.outputs())
                .mapToObj(output ->
                        patches.stream().map(patch -> patch.fit().range(output)).reduce(Interval.EMPTY, Interval::hull))
                .toList();
        return new Gate.Nearest(
                order.stream().map(scores::get).toList(),
                VoronoiTiling.MARGIN,
                ranges,
                order.stream().map(colours::get).toList());
    }

    @Override
    public List<Site> landmarks() {
        return patches.stream().flatMap(patch -> patch.outline().stream()).toList();
    }

    @Override
    public Spec details() {
        Spec degree = Spec.EMPTY.with(
                "highestDegree",
                patches.stream().mapToInt(patch -> patch.fit().degree()).max().orElseThrow());
        return task.manifold().thickness() == 0 ? degree : degree.with("tube", method.label());
    }
}
