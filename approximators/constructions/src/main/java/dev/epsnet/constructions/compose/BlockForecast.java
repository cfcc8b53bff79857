package dev.epsnet.constructions.compose;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Prices;
import dev.epsnet.constructions.compact.IntervalPartition;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.GraphRanges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** About what the block for a node will cost, found far sooner than by making it. It remembers what it has worked out. */
final class BlockForecast {
    /** Past this size the search has lost interest in a block, so its forecast may stop. */
    private static final double HOPELESS = 60_000;
    /** About the squares in a function of one argument, before anything is known of it. */
    private static final int USUAL_SQUARES = 10;
    /** A rough guess at the factor by which each further argument multiplies them. */
    private static final double GROWTH_PER_ARGUMENT = 8;

    /** A clamp for each argument, and neurons that carry other values past the block. */
    private static final int OVERHEAD = 16;

    /** A polynomial's degree grows with accuracy as its teeth do, which makes it about this much dearer. */
    private static final double DEGREE_GROWTH = 1.5;

    /** The later factors of a reciprocal are near 1 and need fewer teeth. This is the measured ratio, to within a tenth. */
    private static final double RECIPROCAL_SAVING = 0.75;
    /** An argument rounds by about this fraction of its largest size, wherever it is. */
    private static final double ARGUMENT_ROUNDING = 1e-14;

    private static final int WEIGHTS_PER_KINK = 5;
    private static final int WEIGHTS_PER_FOLD = 9;

    private final Prices prices;
    private final Map<List<?>, BlockPrice> known = new HashMap<>();
    private final Map<List<?>, SampledFunction> functions = new ConcurrentHashMap<>();

    BlockForecast(Prices prices) {
        this.prices = prices;
    }

    /**
     * The size of a block.
     *
     * @param rate the weights that it saves when its tolerance grows by a factor of e
     */
    record BlockPrice(double weights, double rate) {}

    /**
     * One way to make a function of one argument.
     *
     * @param pieces where its patches meet, if it has patches
     */
    record BlockOption(BlockStyle style, BlockPrice price, Optional<IntervalPartition> pieces) {}

    /** The ways to make a function of one argument. */
    enum BlockStyle {
        PATCHES,
        BROKEN_LINE,
        RECIPROCAL
    }

    /** A first guess. Only its rate matters. */
    BlockPrice usual(FormulaNode node) {
        int squares = node.isPiecewiseLinear() ? 0 : node.arguments().size() == 2 ? 2 : USUAL_SQUARES;
        if (node.needsJointPatches()) {
            squares = (int) (USUAL_SQUARES
                    * Math.pow(GROWTH_PER_ARGUMENT, node.arguments().size() - 1));
        }
        return new BlockPrice(0, squares * squareRate());
    }

    /** Even where squares are exact, accuracy costs degrees. */
    private double squareRate() {
        return Math.max(1, prices.tooth() / Math.log(4));
    }

    BlockPrice of(GraphRanges ranges, int node, Tolerance tolerance) {
        FormulaNode formula = ranges.graph().nodes().get(node);
        List<Interval> box = ranges.arguments(node);
        if (formula.isPiecewiseLinear()) {
            return new BlockPrice(WEIGHTS_PER_KINK, 0);
        }
        if (formula instanceof FormulaNode.Hypot) {
            return new BlockPrice(
                    OVERHEAD + WEIGHTS_PER_FOLD * NodeCircuit.folds(tolerance.amount()),
                    WEIGHTS_PER_FOLD / Math.log(4));
        }
        if (formula.needsJointPatches()) {
            double rate = usual(formula).rate();
            double accuracy = Math.log(Math.max(1, ranges.value(node).width() / tolerance.amount()));
            return new BlockPrice(box.size() * OVERHEAD + rate * accuracy, rate);
        }
        if (box.size() == 2) {
            return new BlockPrice(
                    2 * OVERHEAD
                            + 2
                                    * prices.meanSquare(tolerance.amount()
                                            / (2
                                                    * box.get(0).radius()
                                                    * box.get(1).radius())),
                    2 * squareRate());
        }
        // Near tolerances share a forecast.
        double rounded = Math.scalb(1.0, 2 * Math.floorDiv(Math.getExponent(tolerance.amount()), 2) + 1);
        BlockPrice near = known.computeIfAbsent(
                List.of(key(ranges, node), rounded, tolerance.relative()),
                key -> options(ranges, node, new Tolerance(rounded, tolerance.relative())).stream()
                        .map(BlockOption::price)
                        .findFirst()
                        .orElse(new BlockPrice(1e3 * HOPELESS, squareRate())));
        return new BlockPrice(
                OVERHEAD + Math.max(0, near.weights() + near.rate() * Math.log(rounded / tolerance.amount())),
                near.rate());
    }

    private static List<?> key(GraphRanges ranges, int node) {
        Interval range = ranges.arguments(node).get(0);
        return List.of(ranges.graph().nodes().get(node).program().steps(), range);
    }

    /** The price of rounding that takes that part of a tolerance. */
    private static double risk(double share) {
        return ErrorBudget.PRICE_OF_RISK * Math.log(Math.max(1, share / ErrorBudget.FOR_ARGUMENTS));
    }

    /** The ways to make the node, the cheapest first; or none, unless it is a smooth function of one argument. */
    List<BlockOption> options(GraphRanges ranges, int node, Tolerance tolerance) {
        if (ranges.graph().nodes().get(node).holdsEverywhere()
                || ranges.arguments(node).size() > 1) {
            return List.of();
        }
        SampledFunction function =
                functions.computeIfAbsent(key(ranges, node), key -> new SampledFunction(ranges, node, List.of()));
        if (!function.isFinite()) {
            return List.of();
        }
        List<BlockOption> options = new ArrayList<>();
        double knots = tolerance.relative()
                ? HingeExponential.pieces(function.range(), tolerance.amount())
                : function.knotsAtUnitError() / Math.sqrt(PiecewiseLinearFit.SHARE * tolerance.amount());
        double line = PiecewiseLinearFit.WEIGHTS_PER_KNOT * knots;
        double rounding = tolerance.relative()
                ? 0
                : ARGUMENT_ROUNDING * function.range().magnitude() * function.steepness(tolerance.amount());

        options.add(new BlockOption(
                BlockStyle.BROKEN_LINE,
                new BlockPrice(line + risk(rounding / tolerance.amount()), Math.max(1, line / 2)),
                Optional.empty()));
        ReciprocalCircuit.doublings(ranges.graph().nodes().get(node), function.range(), tolerance.amount())
                .ifPresent(doublings -> {
                    double accuracy = tolerance.amount() * function.range().mignitude();
                    int squares = 3 * doublings - 2;
                    // Each doubling magnifies the rounding before it, in all by about the ratio of the range's ends.
                    double ratio =
                            function.range().magnitude() / function.range().mignitude();
                    options.add(new BlockOption(
                            BlockStyle.RECIPROCAL,
                            new BlockPrice(
                                    risk(ARGUMENT_ROUNDING * ratio / accuracy)
                                            + RECIPROCAL_SAVING * squares * prices.meanSquare(accuracy / squares),
                                    squares * squareRate()),
                            Optional.empty()));
                });
        double limit =
                options.stream().mapToDouble(option -> option.price().weights()).reduce(HOPELESS, Math::min);
        Interval lively = tolerance.relative()
                ? function.range()
                : function.withoutTails(tolerance.amount()).orElse(function.range());
        boolean isResolvable =
                !tolerance.relative() || tolerance.amount() * Math.exp(-lively.width()) > ErrorBudget.RISKY;
        if (isResolvable) {
            IntervalPartition.of(function::at, lively, tolerance, prices, 2 * limit + OVERHEAD)
                    .ifPresent(pieces -> options.add(new BlockOption(
                            BlockStyle.PATCHES,
                            new BlockPrice(
                                    pieces.weights(), Math.max(1, DEGREE_GROWTH * pieces.squares() * squareRate())),
                            Optional.of(pieces))));
        }
        options.sort(Comparator.comparingDouble(option -> option.price().weights()));
        return options;
    }
}
