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

/** A tree of regions, grown until each leaf is a patch. Its circuit nests a gate wherever a region is split. */
final class PatchTree implements Construction.Draft {

    /** The documented limit on one network. */
    private static final int MAX_PATCHES = 20_000;

    /**
     * Features are clamped afresh once a region is this much narrower than their last clamp, to keep sums small. Round:
     * varying it moved sizes by up to 1%.
     */
    private static final double RECLAMP_RATIO = 256;

    /**
     * A gate's range is widened by this fraction, to hold the rounding of its patches. Round: varying it changed no
     * size.
     */
    private static final double RANGE_PADDING = 1e-4;

    /** A level with fewer splits shows no trend. Round: varying it changed no size. */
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
            List<TreeNode> leaves = leaves(tree).toList();
            List<ManifoldRegion> pending = leaves.stream()
                    .filter(PendingNode.class::isInstance)
                    .map(TreeNode::region)
                    .toList();
            requireAffordable(leaves, levels);
            if (pending.isEmpty()) {
                return new PatchTree(task, frame, tree);
            }
            AtomicLong added = new AtomicLong();
            AtomicInteger done = new AtomicInteger(leaves.size() - pending.size());
            List<ManifoldRegion.RegionOutcome> outcomes = task.workers().map(pending, region -> {
                ManifoldRegion.RegionOutcome outcome = region.resolve();
                if (outcome instanceof ManifoldRegion.FittedPatch patch) {
                    task.requireAffordable((double) added.addAndGet(weights(patch)));
                }
                task.progress().report("fitting patches", done.incrementAndGet() / (leaves.size() + 1.0));
                return outcome;
            });
            levels.add(LevelStatistics.of(outcomes));
            Iterator<ManifoldRegion.RegionOutcome> next = outcomes.iterator();
            tree = replacing(tree, node -> node instanceof PendingNode ? resolved(node.region(), next.next()) : node);
        }
    }

    private static TreeNode resolved(ManifoldRegion region, ManifoldRegion.RegionOutcome outcome) {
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

    private void requireAffordable(List<TreeNode> leaves, List<LevelStatistics> levels) {
        double growth = expectedGrowth(levels);
        long weights = leaves.stream()
                .mapToLong(
                        node -> node instanceof PatchNode leaf ? weights(leaf.patch()) : ((PendingNode) node).weights())
                .sum();
        task.requireAffordable(weights * growth);
        if (leaves.size() * growth > MAX_PATCHES) {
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
        // The trend counts only once errors have halved, and half its forecast is taken, to refuse no task wrongly.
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
        return node instanceof GateNode gate
                ? gate.with(part -> withMisses(part, inside))
                : new PendingNode(node.region().refined(inside), 0);
    }

    @Override
    public List<Site> landmarks() {
        return leaves(root).map(node -> node.region().landmark()).toList();
    }

    @Override
    public Circuit circuit() {
        int inputs = task.manifold().inputs().size();
        CircuitBuilder builder = new CircuitBuilder(inputs);
        if (root instanceof PatchNode leaf
                && leaf.patch().chart().stream()
                        .allMatch(map -> frame.rounding(map, inputs) < PolynomialCircuit.INPUT_ROUNDING)) {
            return write(leaf, builder, frame.ofInputs(task.manifold()), frame.limits())
                    .circuit();
        }
        return write(root, builder, frame.write(builder, task.manifold()), frame.limits())
                .circuit();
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
        GateNode gate = (GateNode) node;
        List<Affine> arguments = new ArrayList<>(features);
        List<Interval> narrowed = new ArrayList<>(limits);
        for (int i = 0; i < arguments.size(); i++) {
            Interval bound = gate.region().bounds().get(i);
            if (limits.get(i).width() > RECLAMP_RATIO * bound.width()) {
                arguments.set(i, builder.clamp(arguments.get(i), bound));
                narrowed.set(i, bound);
            }
        }
        List<SubtreeCircuit> parts = new ArrayList<>();
        for (TreeNode part : gate.parts()) {
            CircuitBuilder inner = new CircuitBuilder(arguments.size());
            parts.add(write(part, inner, inner.inputs(), narrowed));
        }
        // The tiny constant gives a range some width even where the target is zero.
        List<Interval> ranges = IntStream.range(0, parts.get(0).ranges().size())
                .mapToObj(output ->
                        parts.stream().map(part -> part.ranges().get(output)).reduce(Interval.EMPTY, Interval::hull))
                .map(range -> range.widen(RANGE_PADDING * range.magnitude() + 1e-290))
                .toList();
        List<Affine> outputs = builder.patches(
                arguments,
                new Gate.Nearest(gate.scores(), gate.margin(), ranges),
                parts.stream().map(part -> Family.of(part.circuit())).toList());
        return new SubtreeCircuit(builder.build(outputs), ranges);
    }

    private static Stream<TreeNode> leaves(TreeNode node) {
        return node instanceof GateNode gate ? gate.parts().stream().flatMap(PatchTree::leaves) : Stream.of(node);
    }

    private static TreeNode replacing(TreeNode node, UnaryOperator<TreeNode> leafChange) {
        return node instanceof GateNode gate ? gate.with(part -> replacing(part, leafChange)) : leafChange.apply(node);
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
