package dev.epsnet.approximators.compact;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.approximators.charts.Frame;
import dev.epsnet.approximators.polynomial.Polynomial;
import dev.epsnet.manifolds.geometry.Domain;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A tree of regions, grown until each leaf is a patch. Its circuit nests a gate at each fork. */
final class Atlas implements Construction.Draft {
    /** The most patches in one network. */
    static final int MAX_PATCHES = 20_000;

    /** Features are clamped afresh once a region is this much narrower than their last clamp, to keep sums small. */
    private static final double RECLAMP_RATIO = 256;

    /** A gate's range is widened by this fraction, to hold the rounding of its patches. */
    private static final double RANGE_PADDING = 1e-4;

    private static final int NARROWEST_TREND = 48;

    private final Task task;
    private final Frame frame;
    private final Node root;

    private Atlas(Task task, Frame frame, Node root) {
        this.task = task;
        this.frame = frame;
        this.root = root;
    }

    static Atlas grow(Task task, Frame frame, Region whole) {
        return new Atlas(task, frame, new Pending(whole, 0)).grown();
    }

    /** Resolves a level at a time, so that the size is known to be too large before much is spent on any one place. */
    private Atlas grown() {
        Node tree = root;
        List<Level> levels = new ArrayList<>();
        while (true) {
            Interruption.check();
            List<Node> tips = tips(tree).toList();
            List<Region> pending = tips.stream()
                    .filter(Pending.class::isInstance)
                    .map(Node::region)
                    .toList();
            requireAffordable(tips, levels);
            if (pending.isEmpty()) {
                return new Atlas(task, frame, tree);
            }
            AtomicLong added = new AtomicLong();
            AtomicInteger done = new AtomicInteger(tips.size() - pending.size());
            List<Region.Outcome> outcomes = task.workers().map(pending, region -> {
                Region.Outcome outcome = region.resolve();
                if (outcome instanceof Region.Patch patch) {
                    task.requireAffordable(
                            (double) added.addAndGet(patch.polynomial().weights()));
                }
                task.progress().report("fitting patches", done.incrementAndGet() / (tips.size() + 1.0));
                return outcome;
            });
            levels.add(Level.of(outcomes));
            Iterator<Region.Outcome> next = outcomes.iterator();
            tree = replacing(tree, tip -> tip instanceof Pending ? node(tip.region(), next.next()) : tip);
        }
    }

    private static Node node(Region region, Region.Outcome outcome) {
        if (outcome instanceof Region.Split split) {
            long share = split.weights() / split.parts().size();
            return new Fork(
                    region,
                    split.scores(),
                    split.margin(),
                    split.parts().stream()
                            .<Node>map(part -> new Pending(part, share))
                            .toList());
        }
        return new Leaf(region, (Region.Patch) outcome);
    }

    private void requireAffordable(List<Node> tips, List<Level> levels) {
        double growth = expectedGrowth(levels);
        long weights = tips.stream()
                .mapToLong(tip ->
                        tip instanceof Leaf leaf ? leaf.patch().polynomial().weights() : ((Pending) tip).weights())
                .sum();
        task.requireAffordable(weights * growth);
        if (tips.size() * growth > MAX_PATCHES) {
            throw new OutOfReachException(
                    "The target needs more than " + Wording.count(MAX_PATCHES) + " patches, which is the limit.");
        }
    }

    /**
     * Along a crease, errors fall by a steady factor while regions multiply by another. Then the trend tells how many
     * times larger the tree will get, long before it does.
     */
    private double expectedGrowth(List<Level> levels) {
        int window = 2 * task.manifold().dimension();
        if (levels.size() <= window || levels.get(levels.size() - 1).splits() < NARROWEST_TREND) {
            return 1;
        }
        Level last = levels.get(levels.size() - 1);
        Level earlier = levels.get(levels.size() - 1 - window);
        double fall = earlier.logExcess() - last.logExcess();
        double multiplication = (double) last.splits() / earlier.splits();
        return fall < Math.log(2) ? 1 : Math.max(1, Math.pow(multiplication, last.logExcess() / fall) / 2);
    }

    @Override
    public Optional<Construction.Draft> refined(List<Site> misses) {
        return Optional.of(new Atlas(task, frame, withMisses(root, misses)).grown());
    }

    private static Node withMisses(Node node, List<Site> misses) {
        List<Site> inside = misses.stream().filter(node.region()::covers).toList();
        if (inside.isEmpty()) {
            return node;
        }
        return node instanceof Fork fork
                ? fork.with(part -> withMisses(part, inside))
                : new Pending(node.region().refined(inside), 0);
    }

    @Override
    public List<Site> landmarks() {
        return tips(root).map(tip -> tip.region().landmark()).toList();
    }

    @Override
    public Circuit circuit() {
        int inputs = task.manifold().inputs().size();
        CircuitBuilder builder = new CircuitBuilder(inputs);
        List<Affine> coordinates = new Domain(task.manifold()).coordinateMaps();
        List<Affine> features = frame.features().stream()
                .map(feature -> feature.after(coordinates))
                .toList();
        if (root instanceof Leaf leaf
                && leaf.patch().chart().stream()
                        .allMatch(map -> frame.rounding(map, inputs) < Polynomial.INPUT_ROUNDING)) {
            return write(leaf, builder, features, frame.limits()).circuit();
        }
        List<Affine> clamped = IntStream.range(0, features.size())
                .mapToObj(i -> builder.clamp(features.get(i), frame.limits().get(i)))
                .toList();
        return write(root, builder, clamped, frame.limits()).circuit();
    }

    private static Written write(Node node, CircuitBuilder builder, List<Affine> features, List<Interval> limits) {
        if (node instanceof Leaf leaf) {
            Polynomial polynomial = leaf.patch().polynomial();
            List<Affine> chart = leaf.patch().chart().stream()
                    .map(map -> map.after(features))
                    .toList();
            return new Written(builder.build(builder.inline(polynomial.circuit(), chart)), polynomial.ranges());
        }
        Fork fork = (Fork) node;
        List<Affine> arguments = new ArrayList<>(features);
        List<Interval> narrowed = new ArrayList<>(limits);
        for (int i = 0; i < arguments.size(); i++) {
            Interval bound = fork.region().bounds().get(i);
            if (limits.get(i).width() > RECLAMP_RATIO * bound.width()) {
                arguments.set(i, builder.clamp(arguments.get(i), bound));
                narrowed.set(i, bound);
            }
        }
        List<Written> parts = new ArrayList<>();
        for (Node part : fork.parts()) {
            CircuitBuilder inner = new CircuitBuilder(arguments.size());
            parts.add(write(part, inner, inner.inputs(), narrowed));
        }
        List<Interval> ranges = IntStream.range(0, parts.get(0).ranges().size())
                .mapToObj(output ->
                        parts.stream().map(part -> part.ranges().get(output)).reduce(Interval.EMPTY, Interval::hull))
                .map(range -> range.widen(RANGE_PADDING * range.magnitude() + 1e-290))
                .toList();
        List<Affine> outputs = builder.patches(
                arguments,
                new Gate.Nearest(fork.scores(), fork.margin(), ranges),
                parts.stream().map(part -> Family.of(part.circuit())).toList());
        return new Written(builder.build(outputs), ranges);
    }

    private static Stream<Node> tips(Node node) {
        return node instanceof Fork fork ? fork.parts().stream().flatMap(Atlas::tips) : Stream.of(node);
    }

    private static Node replacing(Node node, UnaryOperator<Node> tipChange) {
        return node instanceof Fork fork ? fork.with(part -> replacing(part, tipChange)) : tipChange.apply(node);
    }

    private sealed interface Node {
        Region region();
    }

    private record Pending(Region region, long weights) implements Node {}

    private record Leaf(Region region, Region.Patch patch) implements Node {}

    private record Fork(Region region, List<Affine> scores, double margin, List<Node> parts) implements Node {
        Fork with(UnaryOperator<Node> change) {
            return new Fork(region, scores, margin, parts.stream().map(change).toList());
        }
    }

    private record Written(Circuit circuit, List<Interval> ranges) {}

    /** How many regions of one level had to split, and the mean logarithm of their excess errors. */
    private record Level(long splits, double logExcess) {
        static Level of(List<Region.Outcome> outcomes) {
            DoubleSummaryStatistics logs = outcomes.stream()
                    .filter(Region.Split.class::isInstance)
                    .mapToDouble(split -> Math.log(Math.max(1, ((Region.Split) split).excess())))
                    .summaryStatistics();
            return new Level(logs.getCount(), logs.getAverage());
        }
    }
}
