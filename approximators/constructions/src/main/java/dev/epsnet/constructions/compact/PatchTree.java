package dev.epsnet.constructions.compact;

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
import dev.epsnet.constructions.compact.localfit.FeatureFrame;
import dev.epsnet.constructions.compact.synthesis.PolynomialCircuit;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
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
final class PatchTree implements Construction.Draft {
    /** The most patches in one network. */
    static final int MAX_PATCHES = 20_000;

    /** Features are clamped afresh once a region is this much narrower than their last clamp, to keep sums small. */
    private static final double RECLAMP_RATIO = 256;

    /** A gate's range is widened by this fraction, to hold the rounding of its patches. */
    private static final double RANGE_PADDING = 1e-4;

    private static final int NARROWEST_TREND = 48;

    private final Task task;
    private final FeatureFrame frame;
    private final TreeNode root;

    private PatchTree(Task task, FeatureFrame frame, TreeNode root) {
        this.task = task;
        this.frame = frame;
        this.root = root;
    }

    static PatchTree grow(Task task, FeatureFrame frame, ManifoldRegion whole) {
        return new PatchTree(task, frame, new PendingNode(whole, 0)).grown();
    }

    /** Resolves a level at a time, so that the size is known to be too large before much is spent on any one place. */
    private PatchTree grown() {
        TreeNode tree = root;
        List<LevelStatistics> levels = new ArrayList<>();
        while (true) {
            Interruption.check();
            List<TreeNode> tips = tips(tree).toList();
            List<ManifoldRegion> pending = tips.stream()
                    .filter(PendingNode.class::isInstance)
                    .map(TreeNode::region)
                    .toList();
            requireAffordable(tips, levels);
            if (pending.isEmpty()) {
                return new PatchTree(task, frame, tree);
            }
            AtomicLong added = new AtomicLong();
            AtomicInteger done = new AtomicInteger(tips.size() - pending.size());
            List<ManifoldRegion.RegionOutcome> outcomes = task.workers().map(pending, region -> {
                ManifoldRegion.RegionOutcome outcome = region.resolve();
                if (outcome instanceof ManifoldRegion.FittedPatch patch) {
                    task.requireAffordable((double) added.addAndGet(weights(patch)));
                }
                task.progress().report("fitting patches", done.incrementAndGet() / (tips.size() + 1.0));
                return outcome;
            });
            levels.add(LevelStatistics.of(outcomes));
            Iterator<ManifoldRegion.RegionOutcome> next = outcomes.iterator();
            tree = replacing(tree, tip -> tip instanceof PendingNode ? node(tip.region(), next.next()) : tip);
        }
    }

    private static TreeNode node(ManifoldRegion region, ManifoldRegion.RegionOutcome outcome) {
        if (outcome instanceof ManifoldRegion.RegionSplit split) {
            long share = split.weights() / split.parts().size();
            return new GateNode(
                    region,
                    split.scores(),
                    split.margin(),
                    split.parts().stream()
                            .<TreeNode>map(part -> new PendingNode(part, share))
                            .toList());
        }
        return new PatchNode(region, (ManifoldRegion.FittedPatch) outcome);
    }

    private long weights(ManifoldRegion.FittedPatch patch) {
        return task.realiser().prices().circuit(patch.polynomial().circuit());
    }

    private void requireAffordable(List<TreeNode> tips, List<LevelStatistics> levels) {
        double growth = expectedGrowth(levels);
        long weights = tips.stream()
                .mapToLong(tip -> tip instanceof PatchNode leaf ? weights(leaf.patch()) : ((PendingNode) tip).weights())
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
    private double expectedGrowth(List<LevelStatistics> levels) {
        int window = 2 * task.manifold().dimension();
        if (levels.size() <= window || levels.get(levels.size() - 1).splits() < NARROWEST_TREND) {
            return 1;
        }
        LevelStatistics last = levels.get(levels.size() - 1);
        LevelStatistics earlier = levels.get(levels.size() - 1 - window);
        double fall = earlier.logExcess() - last.logExcess();
        double multiplication = (double) last.splits() / earlier.splits();
        return fall < Math.log(2) ? 1 : Math.max(1, Math.pow(multiplication, last.logExcess() / fall) / 2);
    }

    @Override
    public Optional<Construction.Draft> refined(List<Site> misses) {
        return Optional.of(new PatchTree(task, frame, withMisses(root, misses)).grown());
    }

    private static TreeNode withMisses(TreeNode node, List<Site> misses) {
        List<Site> inside = misses.stream().filter(node.region()::covers).toList();
        if (inside.isEmpty()) {
            return node;
        }
        return node instanceof GateNode fork
                ? fork.with(part -> withMisses(part, inside))
                : new PendingNode(node.region().refined(inside), 0);
    }

    @Override
    public List<Site> landmarks() {
        return tips(root).map(tip -> tip.region().landmark()).toList();
    }

    @Override
    public Circuit circuit() {
        int inputs = task.manifold().inputs().size();
        CircuitBuilder builder = new CircuitBuilder(inputs);
        List<Affine> coordinates = new ManifoldDomain(task.manifold()).coordinateMaps();
        List<Affine> features = frame.features().stream()
                .map(feature -> feature.after(coordinates))
                .toList();
        if (root instanceof PatchNode leaf
                && leaf.patch().chart().stream()
                        .allMatch(map -> frame.rounding(map, inputs) < PolynomialCircuit.INPUT_ROUNDING)) {
            return write(leaf, builder, features, frame.limits()).circuit();
        }
        List<Affine> clamped = IntStream.range(0, features.size())
                .mapToObj(i -> builder.clamp(features.get(i), frame.limits().get(i)))
                .toList();
        return write(root, builder, clamped, frame.limits()).circuit();
    }

    private static SubtreeCircuit write(
            TreeNode node, CircuitBuilder builder, List<Affine> features, List<Interval> limits) {
        if (node instanceof PatchNode leaf) {
            PolynomialCircuit polynomial = leaf.patch().polynomial();
            List<Affine> chart = leaf.patch().chart().stream()
                    .map(map -> map.after(features))
                    .toList();
            return new SubtreeCircuit(builder.build(builder.inline(polynomial.circuit(), chart)), polynomial.ranges());
        }
        GateNode fork = (GateNode) node;
        List<Affine> arguments = new ArrayList<>(features);
        List<Interval> narrowed = new ArrayList<>(limits);
        for (int i = 0; i < arguments.size(); i++) {
            Interval bound = fork.region().bounds().get(i);
            if (limits.get(i).width() > RECLAMP_RATIO * bound.width()) {
                arguments.set(i, builder.clamp(arguments.get(i), bound));
                narrowed.set(i, bound);
            }
        }
        List<SubtreeCircuit> parts = new ArrayList<>();
        for (TreeNode part : fork.parts()) {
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
        return new SubtreeCircuit(builder.build(outputs), ranges);
    }

    private static Stream<TreeNode> tips(TreeNode node) {
        return node instanceof GateNode fork ? fork.parts().stream().flatMap(PatchTree::tips) : Stream.of(node);
    }

    private static TreeNode replacing(TreeNode node, UnaryOperator<TreeNode> tipChange) {
        return node instanceof GateNode fork ? fork.with(part -> replacing(part, tipChange)) : tipChange.apply(node);
    }

    private sealed interface TreeNode {
        ManifoldRegion region();
    }

    private record PendingNode(ManifoldRegion region, long weights) implements TreeNode {}

    private record PatchNode(ManifoldRegion region, ManifoldRegion.FittedPatch patch) implements TreeNode {}

    private record GateNode(ManifoldRegion region, List<Affine> scores, double margin, List<TreeNode> parts)
            implements TreeNode {
        GateNode with(UnaryOperator<TreeNode> change) {
            return new GateNode(
                    region, scores, margin, parts.stream().map(change).toList());
        }
    }

    private record SubtreeCircuit(Circuit circuit, List<Interval> ranges) {}

    /** How many regions of one level had to split, and the mean logarithm of their excess errors. */
    private record LevelStatistics(long splits, double logExcess) {
        static LevelStatistics of(List<ManifoldRegion.RegionOutcome> outcomes) {
            DoubleSummaryStatistics logs = outcomes.stream()
                    .filter(ManifoldRegion.RegionSplit.class::isInstance)
                    .mapToDouble(split -> Math.log(Math.max(1, ((ManifoldRegion.RegionSplit) split).excess())))
                    .summaryStatistics();
            return new LevelStatistics(logs.getCount(), logs.getAverage());
        }
    }
}
