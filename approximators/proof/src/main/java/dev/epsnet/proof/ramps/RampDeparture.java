package dev.epsnet.proof.ramps;

import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.RampedProgram;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.taylormodel.EnclosedValue;
import dev.epsnet.proof.taylormodel.TaylorArithmetic;
import dev.epsnet.proof.taylormodel.TaylorModel;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Encloses, on one cell, the <i>departure</i> of each step of a ramped program: its written value less its own. It holds
 * at the points at which the written formulas compute that step, and are in no band on the way to it.
 */
final class RampDeparture {
    /** Taylor models in more variables than this are too large to pay. */
    private static final int MAX_MODELLED_DIMENSION = 16;

    private final TargetFunction function;
    private final RampedProgram ramped;
    private final List<Step> steps;
    private final ParameterCell cell;
    private final Interval[] values;
    private final Interval[] departures;

    /** For each step, the switches and clamps to which it owes its departure. */
    private final BitSet[] causes;

    private @Nullable List<EnclosedValue> models;
    private long operations;

    RampDeparture(TargetFunction function, RampedProgram ramped, ParameterCell cell) {
        this.function = function;
        this.ramped = ramped;
        this.steps = ramped.program().steps();
        this.cell = cell;
        this.values = new Interval[steps.size()];
        this.departures = new Interval[steps.size()];
        this.causes = new BitSet[steps.size()];
        this.operations = steps.size();
        List<Interval> arguments = function.arguments(function.domain().enclosure(cell), cell.box());
        for (int i = 0; i < values.length; i++) {
            causes[i] = new BitSet(0);
            if (steps.get(i) instanceof Step.Apply apply) {
                values[i] = apply.operator().apply(values[apply.left()], values[apply.right()]);
                departures[i] = departure(i, apply);
            } else if (steps.get(i) instanceof Step.Call call) {
                values[i] = call.function().over(call.arguments(Arrays.asList(values)));
                departures[i] = change(
                        call,
                        call.operands().stream()
                                .map(operand -> values[operand].hull(written(operand)))
                                .toList(),
                        call.arguments(Arrays.asList(departures)));
                for (int operand : call.operands()) {
                    causes[i].or(causes[operand]);
                }
            } else {
                values[i] = steps.get(i) instanceof Step.Input input
                        ? arguments.get(input.index())
                        : ((Step.Constant) steps.get(i)).enclosure();
                departures[i] = Interval.ZERO;
            }
        }
    }

    /** The largest departure of a result, or with {@code relative} the largest as a fraction of the written value. */
    double of(int result, boolean relative) {
        int step = ramped.program().resultStep(result);
        double size = size(departures[step]);
        return size == 0 || !relative ? size : size(Interval.of(size).dividedBy(written(step)));
    }

    /** The steps of the switches and clamps that make a result depart. */
    BitSet causesOf(int result) {
        return causes[ramped.program().resultStep(result)];
    }

    /** About how many operations on intervals this took. */
    long operations() {
        return operations;
    }

    private Interval written(int step) {
        return values[step].plus(departures[step]);
    }

    private Interval departure(int step, Step.Apply apply) {
        RampedProgram.Switch fork = ramped.switchAt(step).orElse(null);
        RampedProgram.Clamp clamp =
                ramped.clampAt(step).filter(RampedProgram.Clamp::isChosen).orElse(null);
        Interval departure;
        if (fork != null) {
            departure = ofSwitch(fork);
        } else if (clamp != null && !clamp.limits().contains(written(clamp.argument()))) {
            causes[step].set(step);
            causes[step].or(causes[clamp.argument()]);
            departure = Interval.ALL;
        } else {
            departure = ofOperation(step, apply);
        }
        if (departure.equals(Interval.ZERO)) {
            causes[step].clear();
        }
        return departure.isEmpty() ? Interval.ALL : departure;
    }

    /** By the mean value theorem where the operator is defined in between, and by the two ranges in any case. */
    private Interval ofOperation(int step, Step.Apply apply) {
        Interval inLeft = departures[apply.left()];
        Interval inRight = departures[apply.right()];
        if (inLeft.equals(Interval.ZERO) && inRight.equals(Interval.ZERO)) {
            return Interval.ZERO;
        }
        causes[step].or(causes[apply.left()]);
        causes[step].or(causes[apply.right()]);
        Interval coarse = apply.operator()
                .apply(written(apply.left()), written(apply.right()))
                .minus(values[step]);
        Interval left = values[apply.left()].hull(written(apply.left()));
        Interval right = values[apply.right()].hull(written(apply.right()));
        return coarse.intersect(change(apply.operator(), left, right, inLeft, inRight));
    }

    /** Holds the change in an operation whose operands change by that much within those ranges. */
    private static Interval change(
            Operator operator, Interval left, Interval right, Interval inLeft, Interval inRight) {
        Interval change = Interval.ZERO;
        if (!inLeft.equals(Interval.ZERO)) {
            change = operator.slopeInLeft(left, right).times(inLeft);
        }
        if (!inRight.equals(Interval.ZERO) && !operator.isUnary()) {
            change = change.plus(operator.slopeInRight(left, right).times(inRight));
        }
        boolean isFixed = inLeft.equals(Interval.ZERO) && inRight.equals(Interval.ZERO);
        return isFixed || (operator.isDefinedOn(left, right) && !change.isEmpty()) ? change : Interval.ALL;
    }

    private static Interval change(Step.Call call, List<Interval> ranges, List<Interval> changes) {
        if (changes.stream().allMatch(Interval.ZERO::equals)) {
            return Interval.ZERO;
        }
        List<Interval> slopes = call.function().slopes(ranges);
        Interval change = IntStream.range(0, slopes.size())
                .mapToObj(i -> slopes.get(i).times(changes.get(i)))
                .reduce(Interval.ZERO, Interval::plus);
        return slopes.stream().allMatch(Interval::isBounded) && !change.isEmpty() ? change : Interval.ALL;
    }

    private Interval ofSwitch(RampedProgram.Switch fork) {
        BitSet blamed = causes[fork.step()];
        Interval excess = values[fork.left()].minus(values[fork.right()]);
        Interval writtenExcess = written(fork.left()).minus(written(fork.right()));
        if (excess.isEmpty() || writtenExcess.isEmpty()) {
            blamed.set(fork.step());
            return Interval.ALL;
        }
        boolean isExact =
                departures[fork.left()].equals(Interval.ZERO) && departures[fork.right()].equals(Interval.ZERO);
        boolean endsInBand = isExact
                && ramped.leavesOutWholeBand(fork)
                && excess.high() < fork.ramp().band();
        // With no point left to speak of, any departure is true.
        Interval departure = endsInBand ? Interval.ZERO : Interval.EMPTY;
        if (writtenExcess.low() <= 0) {
            departure = departures[fork.within()];
            blamed.or(causes[fork.within()]);
        }
        if (writtenExcess.high() > 0 && !endsInBand) {
            departure = departure.hull(departures[fork.beyond()]);
            blamed.or(causes[fork.beyond()]);
        }
        Interval either = excess.hull(writtenExcess);
        double miss;
        if (!isExact && either.low() <= 0 && either.high() > 0) {
            // The two may take different branches, but the ramp lies between them.
            miss = size(values[fork.beyond()].minus(values[fork.within()]));
            blamed.or(causes[fork.left()]);
            blamed.or(causes[fork.right()]);
        } else {
            miss = excess.high() > 0 ? shortfall(fork, excess) : 0;
            blamed.set(fork.step(), miss > 0);
        }
        return departure.widen(miss);
    }

    /**
     * Bounds |gap| - steepness·excess where the excess is positive and past the band. The gap is the difference of the
     * branches, so this is how far the ramp falls short of the second.
     */
    private double shortfall(RampedProgram.Switch fork, Interval excess) {
        double steepness = fork.ramp().steepness();
        double band = fork.ramp().band();
        if (excess.high() < band) {
            return 0;
        }
        double room = Rounding.productDown(steepness, band > 0 ? band : Math.max(0, excess.low()));
        double plain = beyond(size(values[fork.beyond()].minus(values[fork.within()])), room);
        if (plain == 0 || band > 0) {
            return plain;
        }
        // One side of the comparison is now taken for a variable, which runs from the other side to its own value.
        boolean movesLeft = !(steps.get(fork.left()) instanceof Step.Constant);
        int moved = movesLeft ? fork.left() : fork.right();
        Interval path = new Interval(values[fork.right()].low(), values[fork.left()].high());
        double best = Math.min(
                plain,
                beyond(size(sweep(fork, moved, path.intersect(values[moved])).value()), room));
        if (best == 0 || cell.box().size() > MAX_MODELLED_DIMENSION) {
            return best;
        }
        double slope = size(sweep(fork, moved, path).slope());
        if (Double.isFinite(slope)) {
            double atSwitch = size(gapAtSwitch(fork, moved, movesLeft ? fork.right() : fork.left()));
            best = Math.min(best, linearShortfall(atSwitch, slope, steepness, excess));
        }
        return Math.min(best, shortfallByMultiplier(fork, excess));
    }

    /** The shortfall if |gap| is at most offset + slope·excess. */
    private static double linearShortfall(double offset, double slope, double steepness, Interval excess) {
        Interval past = excess.intersect(Interval.NON_NEGATIVE);
        double most =
                Interval.of(slope).plus(-steepness).times(past).plus(offset).high();
        return Double.isFinite(most) ? Math.max(0, most) : Double.POSITIVE_INFINITY;
    }

    private record Gap(Interval value, Interval slope) {}

    /** The gap and its derivative in one step, while that step runs over a range and all not behind it stay put. */
    private Gap sweep(RampedProgram.Switch fork, int moved, Interval range) {
        Interval[] swept = Arrays.copyOf(values, fork.step());
        Interval[] slopes = new Interval[fork.step()];
        Arrays.fill(slopes, Interval.ZERO);
        swept[moved] = range;
        slopes[moved] = Interval.ONE;
        for (int i = moved + 1; i < swept.length; i++) {
            if (steps.get(i) instanceof Step.Apply apply) {
                Interval left = swept[apply.left()];
                Interval right = swept[apply.right()];
                swept[i] = apply.operator().apply(left, right);
                slopes[i] = change(apply.operator(), left, right, slopes[apply.left()], slopes[apply.right()]);
            } else if (steps.get(i) instanceof Step.Call call) {
                List<Interval> ranges = call.arguments(Arrays.asList(swept));
                swept[i] = call.function().over(ranges);
                slopes[i] = change(call, ranges, call.arguments(Arrays.asList(slopes)));
            }
        }
        operations += 3L * (swept.length - moved);
        return new Gap(
                swept[fork.beyond()].minus(swept[fork.within()]), slopes[fork.beyond()].minus(slopes[fork.within()]));
    }

    /** The gap with one step given the value of another. */
    private Interval gapAtSwitch(RampedProgram.Switch fork, int moved, int other) {
        List<EnclosedValue> changed = new ArrayList<>(models());
        TaylorArithmetic arithmetic = new TaylorArithmetic(space());
        changed.set(moved, changed.get(other));
        BitSet behind = new BitSet();
        behind.set(moved);
        for (int i = moved + 1; i <= Math.max(fork.within(), fork.beyond()); i++) {
            behind.set(i, steps.get(i).operands().stream().anyMatch(behind::get));
            if (behind.get(i) && steps.get(i) instanceof Step.Apply apply) {
                changed.set(
                        i, arithmetic.apply(apply.operator(), changed.get(apply.left()), changed.get(apply.right())));
            } else if (behind.get(i) && steps.get(i) instanceof Step.Call call) {
                changed.set(i, arithmetic.call(call.function(), call.arguments(changed)));
            }
        }
        operations += (long) behind.cardinality() * space().size();
        return arithmetic
                .apply(Operator.SUBTRACT, changed.get(fork.beyond()), changed.get(fork.within()))
                .range();
    }

    /** By |gap| ≤ |gap - λ·excess| + |λ|·excess, with the λ that fits their slopes. Any λ is sound. */
    private double shortfallByMultiplier(RampedProgram.Switch fork, Interval range) {
        TaylorModel gap = difference(fork.beyond(), fork.within());
        TaylorModel excess = difference(fork.left(), fork.right());
        double product = 0;
        double square = 0;
        for (int axis = 0; axis < cell.box().size(); axis++) {
            double rise = rise(excess, axis);
            product += rise * rise(gap, axis);
            square += rise * rise;
        }
        double multiplier = product / square;
        return Double.isFinite(multiplier)
                ? linearShortfall(
                        size(gap.plus(-multiplier, excess).range()),
                        Math.abs(multiplier),
                        fork.ramp().steepness(),
                        range)
                : Double.POSITIVE_INFINITY;
    }

    private static double rise(TaylorModel model, int axis) {
        return model.half(axis, true).centre() - model.half(axis, false).centre();
    }

    private TaylorModel difference(int step, int other) {
        return models().get(step).model().plus(-1, models().get(other).model());
    }

    private List<EnclosedValue> models() {
        if (models == null) {
            TaylorArithmetic arithmetic = new TaylorArithmetic(space());
            List<EnclosedValue> parameters = EnclosedValue.variables(space(), cell.box());
            Program shape = function.domain().piece(cell.piece()).coordinates();
            models = ramped.program()
                    .trace(arithmetic, function.arguments(shape.evaluate(arithmetic, parameters), parameters));
            operations += (long) steps.size() * space().size();
        }
        return models;
    }

    private TaylorSpace space() {
        int dimension = cell.box().size();
        return TaylorSpace.of(dimension, dimension <= 4 ? 4 : 2);
    }

    private static double beyond(double size, double room) {
        return Double.isFinite(size) ? Math.max(0, Rounding.sumUp(size, -room)) : size;
    }

    private static double size(Interval interval) {
        return interval.isBounded() ? interval.magnitude() : Double.POSITIVE_INFINITY;
    }
}
