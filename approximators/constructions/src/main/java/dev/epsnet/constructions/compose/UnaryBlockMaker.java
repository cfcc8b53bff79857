package dev.epsnet.constructions.compose;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Prices;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.CompactConstruction;
import dev.epsnet.constructions.compact.IntervalPartition;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.GraphRanges;
import dev.epsnet.proof.graph.NodeTask;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes the circuit for a smooth function of one argument, with its flat tails cut off. */
final class UnaryBlockMaker {
    /** An option is made and measured if its forecast is within this factor of the best size so far. */
    private static final double WORTH_MAKING = 1.25;
    /** What is left of a range is clamped by itself if it is this much narrower, to keep rounding out of the squares. */
    private static final double CLAMP_RATIO = 100;

    private final FormulaNode node;
    private final Tolerance tolerance;
    private final List<Site> misses;
    private final Interval range;
    private final Optional<Interval> lively;
    private final Interval fitted;
    private final Task task;

    /** Prepares to make it, heeding arguments at which an earlier circuit missed. */
    UnaryBlockMaker(GraphRanges ranges, int index, Tolerance tolerance, List<Site> misses, Task whole) {
        this.node = ranges.graph().nodes().get(index);
        this.tolerance = tolerance;
        this.misses = misses;
        this.range = ranges.arguments(index).get(0);
        this.lively = tolerance.relative()
                ? Optional.empty()
                : new SampledFunction(
                                ranges,
                                index,
                                misses.stream()
                                        .map(miss -> miss.parameters()[0])
                                        .toList())
                        .withoutTails(tolerance.amount());
        this.fitted = padded(lively.orElse(range));
        this.task = NodeTask.of(
                node, List.of(fitted), tolerance.times(lively.isPresent() ? 1 - SampledFunction.TAIL_SHARE : 1), whole);
    }

    /** An end stays where it is if the function is not smooth beyond it. */
    private Interval padded(Interval exact) {
        Interval wider = exact.widen(NodeCircuit.PADDING * exact.magnitude());
        Predicate<Interval> isSmooth =
                sliver -> node.slopes(List.of(sliver)).get(0).width() * sliver.width() < tolerance.amount();
        return new Interval(
                isSmooth.test(new Interval(wider.low(), exact.low())) ? wider.low() : exact.low(),
                isSmooth.test(new Interval(exact.high(), wider.high())) ? wider.high() : exact.high());
    }

    /** Makes the options in the order of their forecasts, while one may still beat the best so far. */
    Circuit cheapest(List<BlockForecast.BlockOption> options) {
        Prices prices = task.realiser().prices();
        Optional<Circuit> best = Optional.empty();
        for (BlockForecast.BlockOption option : options) {
            long limit = best.map(prices::circuit).orElse(task.maxWeights());
            if (option.price().weights() <= WORTH_MAKING * limit + prices.roughSquare()) {
                Optional<Circuit> made = made(option, limit).filter(circuit -> prices.circuit(circuit) < limit);
                best = made.isPresent() ? made : best;
            }
        }
        return best.orElseGet(() -> patches(Optional.empty()));
    }

    private Optional<Circuit> made(BlockForecast.BlockOption option, long limit) {
        return switch (option.style()) {
            case PATCHES -> {
                try {
                    yield Optional.of(patches(option.pieces()));
                } catch (OutOfReachException refusal) {
                    yield Optional.empty();
                }
            }
            case BROKEN_LINE -> brokenLine(limit);
            case RECIPROCAL -> ReciprocalCircuit.of(node, padded(range), tolerance.amount());
        };
    }

    /** The line, if it needs fewer weights than that. */
    Optional<Circuit> brokenLine(long limit) {
        if (tolerance.relative()) {
            return PiecewiseLinearFit.WEIGHTS_PER_KNOT * HingeExponential.pieces(range, tolerance.amount()) < limit
                    ? Optional.of(HingeExponential.circuit(range, tolerance.amount()))
                    : Optional.empty();
        }
        return PiecewiseLinearFit.of(task, limit).map(line -> lively.isPresent() ? clamped(line) : line);
    }

    /** Polynomial patches, on the pieces that were forecast or else by halving. */
    Circuit patches(Optional<IntervalPartition> pieces) {
        Construction.Draft draft =
                pieces.map(partition -> partition.draft(task)).orElseGet(() -> CompactConstruction.nested(task));
        Circuit patches = (misses.isEmpty() ? draft : draft.refined(misses).orElseThrow()).circuit();
        return lively.filter(kept -> range.width() > CLAMP_RATIO * kept.width()).isPresent()
                ? clamped(patches)
                : patches;
    }

    private Circuit clamped(Circuit inner) {
        CircuitBuilder builder = new CircuitBuilder(1);
        return builder.build(builder.inline(inner, List.of(builder.clamp(Affine.of(0), lively.orElseThrow()))));
    }
}
