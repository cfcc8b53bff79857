package dev.epsnet.approximators.mosaic;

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
import dev.epsnet.approximators.charts.Frame;
import dev.epsnet.approximators.charts.Frames;
import dev.epsnet.manifolds.cloud.Ranks;
import dev.epsnet.manifolds.geometry.Domain;
import dev.epsnet.manifolds.geometry.Reach;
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
public final class Mosaic implements Construction.Draft {
    private static final int MAX_TILES = 5_000;
    private static final int MAX_SUBDIVISIONS = 12;

    /** Each refinement asks this much less error of a tile than the last attempt did. */
    private static final double TIGHTENING = 0.75;

    /** A tile that still misses at this tightness has some other trouble, and is subdivided. */
    private static final double TIGHTEST = 0.5;

    /** An estimated reach errs high. */
    private static final double REACH_DOUBT = 0.95;

    private final Task task;
    private final Tiling tiling;
    private final Method method;
    private final List<Patch> patches;

    /** What is asked of a tile. */
    private record Demand(int degree, double tightness, List<Site> misses) {}

    /** A fitted tile, and some places on its outline. */
    private record Patch(Demand demand, Fit fit, double radius, List<Site> outline) {}

    /** A patch, or else more centres. */
    private record Attempt(Optional<Patch> patch, List<double[]> subdivision, Site site) {}

    private Mosaic(Tiling tiling, Method method, List<Patch> patches) {
        this.task = tiling.task();
        this.tiling = tiling;
        this.method = method;
        this.patches = patches;
    }

    /** How the patches of a tube find the target. */
    public enum Way {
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
    public static Mosaic of(Task task, Way way) {
        Manifold manifold = task.manifold();
        List<Method> methods = new ArrayList<>();
        if (manifold.thickness() == 0 || way != Way.PROJECTION) {
            methods.add(new Direct(manifold.dimension(), task.outputs()));
        }
        if (manifold.thickness() > 0 && way != Way.POLYNOMIAL) {
            Reach reach = Reach.of(manifold, OptionalDouble.empty());
            double fraction = manifold.thickness() / reach.value();
            methods.add(new Projection(
                    manifold.dimension(),
                    task.outputs(),
                    manifold.thickness(),
                    reach.source() == Reach.Source.EXACT
                            ? fraction
                            : Math.min(fraction / REACH_DOUBT, (1 + fraction) / 2)));
        }
        Frame frame = manifold.thickness() > 0
                ? Frames.isometric(task)
                : Frame.ofParameters(manifold).map(Frame::normalised).orElseGet(() -> Frames.choose(task));
        Scouting.Choice choice = Scouting.choose(task, frame, methods);
        Map<Integer, Demand> demands = new TreeMap<>();
        IntStream.range(0, choice.tiling().centres().size())
                .forEach(tile -> demands.put(tile, new Demand(choice.degree(), 1, List.of())));
        return fitted(choice.tiling(), choice.method(), List.of(), demands);
    }

    /** Fits the tiles that have demands, subdividing any that cannot be fitted. */
    private static Mosaic fitted(Tiling start, Method method, List<Patch> earlier, Map<Integer, Demand> demands) {
        SortedMap<Integer, Patch> patches = new TreeMap<>();
        earlier.forEach(patch -> patches.put(patches.size(), patch));
        SortedMap<Integer, Demand> open = new TreeMap<>(demands);
        Tiling tiling = start;
        for (int round = 0; !open.isEmpty(); round++) {
            List<Map.Entry<Integer, Demand>> tiles = List.copyOf(new TreeMap<>(open).entrySet());
            Iterator<Attempt> attempts = attempts(tiling, method, tiles).iterator();
            for (Map.Entry<Integer, Demand> tile : tiles) {
                Attempt attempt = attempts.next();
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
                            + new Domain(start.task().manifold()).describe(attempt.site()) + " for up to "
                            + Wording.count(MAX_TILES) + " patches of one wiring.");
                }
                Demand afresh = new Demand(
                        Scouting.FIRST_DEGREE,
                        Math.max(TIGHTENING, tile.getValue().tightness()),
                        tile.getValue().misses());
                open.put(tile.getKey(), afresh);
                IntStream.range(first, tiling.centres().size()).forEach(added -> open.put(added, afresh));
            }
        }
        return new Mosaic(tiling, method, List.copyOf(patches.values()));
    }

    private static List<Attempt> attempts(Tiling tiling, Method method, List<Map.Entry<Integer, Demand>> tiles) {
        Task task = tiling.task();
        AtomicInteger done = new AtomicInteger();
        return task.workers().map(tiles, entry -> {
            Demand demand = entry.getValue();
            Tile tile = new Tile(tiling, entry.getKey(), demand.misses());
            Optional<Patch> patch = demand.tightness() < TIGHTEST
                    ? Optional.empty()
                    : method.fit(tile, task.tightened(demand.tightness()).tolerances(), demand.degree())
                            .map(fit -> new Patch(demand, fit, tile.radius(), tile.outline()));
            task.progress().report("fitting patches", (double) done.incrementAndGet() / tiles.size());
            return new Attempt(
                    patch,
                    patch.isPresent() ? List.of() : tile.subdivision(),
                    tile.outline().get(0));
        });
    }

    /** A miss names only its foot, so every tile that may lie above that is held to a smaller error. */
    @Override
    public Optional<Construction.Draft> refined(List<Site> misses) {
        Domain domain = new Domain(task.manifold());
        Map<Integer, Demand> demands = new TreeMap<>();
        for (Site miss : misses) {
            double[] foot = tiling.frame().at(domain.coordinates(miss));
            double[][] tangents = tiling.tangents(miss);
            double[] distances = tiling.centres().stream()
                    .mapToDouble(centre -> MathArrays.distance(centre, foot))
                    .toArray();
            int nearest = Ranks.lowest(distances, 1)[0];
            for (int tile = 0; tile < distances.length; tile++) {
                Patch patch = patches.get(tile);
                if (distances[tile] <= patch.radius() || tiling.winsAbove(foot, tangents, tile, nearest)) {
                    Demand demand = demands.getOrDefault(
                            tile,
                            new Demand(
                                    patch.fit().degree(),
                                    TIGHTENING * patch.demand().tightness(),
                                    patch.demand().misses()));
                    demands.put(
                            tile,
                            new Demand(
                                    demand.degree(),
                                    demand.tightness(),
                                    Stream.concat(demand.misses().stream(), Stream.of(miss))
                                            .toList()));
                }
            }
        }
        return Optional.of(fitted(tiling, method, patches, demands));
    }

    @Override
    public Circuit circuit() {
        Frame frame = tiling.frame();
        CircuitBuilder builder = new CircuitBuilder(task.manifold().inputs().size());
        List<Affine> coordinates = new Domain(task.manifold()).coordinateMaps();
        List<Affine> features = IntStream.range(0, frame.features().size())
                .mapToObj(i -> builder.clamp(
                        frame.features().get(i).after(coordinates),
                        frame.limits().get(i)))
                .toList();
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
                tiling.colours(patches.stream().map(Patch::radius).toList());
        List<Interval> ranges = IntStream.range(0, task.outputs())
                .mapToObj(output ->
                        patches.stream().map(patch -> patch.fit().range(output)).reduce(Interval.EMPTY, Interval::hull))
                .toList();
        return new Gate.Nearest(
                order.stream().map(scores::get).toList(),
                Tiling.MARGIN,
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
