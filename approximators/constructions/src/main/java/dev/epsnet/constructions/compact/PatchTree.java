package dev.epsnet.constructions.compact;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.localfit.FeatureFrame;
import dev.epsnet.constructions.compact.localfit.Subsampling;
import dev.epsnet.constructions.compact.synthesis.PolynomialCircuit;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A tree of regions, grown until each leaf is a patch. Its circuit nests a gate wherever a region is split. */
final class PatchTree implements Construction.Draft {

    /** The tree is followed down through at most this many regions of each level, in turn. Round; they change no network. */
    private static final int[] SAMPLE_SIZES = {12, 96, Integer.MAX_VALUE};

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

    private final Task task;
    private final FeatureFrame frame;
    private final TreeNode root;

    private PatchTree(Task task, FeatureFrame frame, TreeNode root) {
        this.task = task;
        this.frame = frame;
        this.root = root;
    }

    static PatchTree grow(Task task, FeatureFrame frame, ManifoldRegion whole) {
        return new PatchTree(task, frame, new PendingNode(whole)).grown();
    }

    /**
     * Resolves a level at a time. A sample of each level shows far sooner than the whole that the tree will be too large,
     * and nothing is lost on it, since each region is resolved only once.
     */
    private PatchTree grown() {
        IdentityHashMap<TreeNode, TreeNode> resolved = new IdentityHashMap<>();
        AtomicLong fittedWeights = new AtomicLong();
        for (int sampleSize : SAMPLE_SIZES) {
            PatchTreeForecast forecast = new PatchTreeForecast(task);
            for (List<TreeNode> level = List.of(root); !level.isEmpty(); ) {
                Interruption.check();
                List<TreeNode> sample = Subsampling.thinned(level, sampleSize);
                AtomicInteger done = new AtomicInteger();
                List<ResolvedNode> nodes = task.workers().map(sample, node -> {
                    task.progress().report("fitting patches", done.getAndIncrement() / (double) sample.size());
                    return resolved.getOrDefault(node, node) instanceof ResolvedNode known
                            ? known
                            : resolve(node.region(), fittedWeights);
                });
                IntStream.range(0, nodes.size()).forEach(i -> resolved.put(sample.get(i), nodes.get(i)));
                forecast.add(nodes.stream().map(ResolvedNode::outcome).toList(), level.size());
                level = nodes.stream()
                        .flatMap(node -> node instanceof GateNode gate ? gate.parts().stream() : Stream.empty())
                        .toList();
            }
        }
        return new PatchTree(task, frame, completed(root, resolved));
    }

    private ResolvedNode resolve(ManifoldRegion region, AtomicLong fittedWeights) {
        ManifoldRegion.RegionOutcome outcome = region.resolve();
        if (outcome instanceof ManifoldRegion.RegionSplit split) {
            return new GateNode(
                    region,
                    split,
                    split.parts().stream().<TreeNode>map(PendingNode::new).toList());
        }
        ManifoldRegion.FittedPatch patch = (ManifoldRegion.FittedPatch) outcome;
        task.requireAffordable((double) fittedWeights.addAndGet(patch.weights(task)));
        return new PatchNode(region, patch);
    }

    private static TreeNode completed(TreeNode node, IdentityHashMap<TreeNode, TreeNode> resolved) {
        TreeNode known = resolved.getOrDefault(node, node);
        return known instanceof GateNode gate ? gate.with(part -> completed(part, resolved)) : known;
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
                : new PendingNode(node.region().refined(inside));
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
                && leaf.outcome().chart().stream()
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
            PolynomialCircuit polynomial = leaf.outcome().polynomial();
            List<Affine> chart = leaf.outcome().chart().stream()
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
                new Gate.Nearest(gate.outcome().scores(), gate.outcome().margin(), ranges),
                parts.stream().map(part -> Family.of(part.circuit())).toList());
        return new SubtreeCircuit(builder.build(outputs), ranges);
    }

    private static Stream<TreeNode> leaves(TreeNode node) {
        return node instanceof GateNode gate ? gate.parts().stream().flatMap(PatchTree::leaves) : Stream.of(node);
    }

    private sealed interface TreeNode {
        ManifoldRegion region();
    }

    private record PendingNode(ManifoldRegion region) implements TreeNode {}

    private sealed interface ResolvedNode extends TreeNode {
        ManifoldRegion.RegionOutcome outcome();
    }

    private record PatchNode(ManifoldRegion region, ManifoldRegion.FittedPatch outcome) implements ResolvedNode {}

    private record GateNode(ManifoldRegion region, ManifoldRegion.RegionSplit outcome, List<TreeNode> parts)
            implements ResolvedNode {
        GateNode with(UnaryOperator<TreeNode> change) {
            return new GateNode(region, outcome, parts.stream().map(change).toList());
        }
    }

    private record SubtreeCircuit(Circuit circuit, List<Interval> ranges) {}
}
