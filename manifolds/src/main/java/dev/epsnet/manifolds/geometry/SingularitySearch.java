package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.number.Interval;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Looks for places where a formula has no finite value, by halving the cells in which intervals cannot rule one out.
 * It exists to refuse early and clearly. Its effort is limited, and finding nothing proves nothing.
 */
public final class SingularitySearch {
    private static final long MAX_OPERATIONS = 1_000_000;
    private static final int DIVES = 64;
    private static final double SMALLEST_SIDE = 0x1p-46;

    private final TargetFunction function;
    private final ManifoldDomain domain;
    private final List<Tolerance> tolerances;

    /** Cells with no bound go first and depth first, since a pole may lie along a whole curve of them. */
    private final Deque<ParameterCell> pending = new ArrayDeque<>();

    private long operations;

    private SingularitySearch(TargetFunction function, List<Tolerance> tolerances) {
        this.function = function;
        this.domain = function.domain();
        this.tolerances = tolerances;
    }

    /**
     * Searches the coordinates, and the target if it is a formula.
     *
     * @throws BadInputException at a pole, an undefined operation, or a zero of an output with a relative tolerance
     */
    public static void refuse(TargetFunction function, List<Tolerance> tolerances) {
        SingularitySearch search = new SingularitySearch(function, tolerances);
        search.pending.addAll(function.domain().cells());
        while (!search.pending.isEmpty() && search.operations < MAX_OPERATIONS) {
            Interruption.check();
            search.examine(search.pending.removeFirst());
        }
        List<ParameterCell> left = List.copyOf(search.pending);
        int dives = function.target() instanceof Target.Formulas ? Math.min(DIVES, left.size()) : 0;
        for (int dive = 0; dive < dives && search.operations < 2 * MAX_OPERATIONS; dive++) {
            search.dive(left.get(dive * left.size() / dives), dive);
        }
    }

    private void examine(ParameterCell cell) {
        if (domain.excludes(cell)) {
            return;
        }
        Program shape = domain.piece(cell.piece()).coordinates();
        List<Interval> shapeTrace = trace(shape, cell.box());
        if (isInDoubt(cell, shape, shapeTrace, shape::inputsOf) || !(function.target() instanceof Target.Formulas)) {
            return;
        }
        Program target = function.program();
        List<Interval> trace = trace(target, function.arguments(shape.results(shapeTrace), cell.box()));
        IntFunction<BitSet> axes = step -> function.parametersBehind(cell.piece(), target.inputsOf(step));
        if (isInDoubt(cell, target, trace, axes)) {
            return;
        }
        for (int output = 0; output < tolerances.size(); output++) {
            int step = target.resultStep(output);
            if (tolerances.get(output).relative() && trace.get(step).contains(0)) {
                if (!split(cell, axes.apply(step), pending::addFirst)) {
                    throw zeroOfRelative(function, output, cell.centre());
                }
                return;
            }
        }
    }

    /**
     * Halving all doubtful cells gets nowhere in many dimensions. This moves one site, a parameter at a time, so as to
     * push the argument of one doubtful operation out of its domain.
     */
    private void dive(ParameterCell cell, int turn) {
        Program target = function.program();
        List<Interval> trace = targetTrace(cell);
        int[] doubtful = IntStream.range(0, trace.size())
                .filter(step -> CheckedEvaluation.isInDoubt(target, trace, step))
                .filter(step -> target.steps().get(step).operands().size() == 1
                        || target.steps().get(step) instanceof Step.Apply)
                .toArray();
        if (doubtful.length == 0 || !domain.includes(cell.middle())) {
            return;
        }
        int step = doubtful[turn % doubtful.length];
        int[] axes = function.parametersBehind(cell.piece(), target.inputsOf(step)).stream()
                .toArray();
        Site site = cell.centre();
        double least = margin(site, step);
        for (double stride = 0.25; stride > SMALLEST_SIDE && least >= 0 && operations < 2 * MAX_OPERATIONS; ) {
            double before = least;
            for (int move = 0; move < 2 * axes.length && operations < 2 * MAX_OPERATIONS; move++) {
                int axis = axes[move / 2];
                Interval range = domain.piece(cell.piece()).box().get(axis);
                double[] moved = site.parameters();
                moved[axis] = range.clamp(moved[axis] + (move % 2 == 0 ? stride : -stride) * range.width());
                Site trial = new Site(cell.piece(), moved);
                double margin = margin(trial, step);
                if (margin < least && domain.includes(ParameterCell.of(trial))) {
                    site = trial;
                    least = margin;
                }
            }
            stride = least < before ? stride : stride / 2;
        }
        // This refuses a site with no value.
        function.at(site);
    }

    /** How far the step's argument is inside its operator's domain. */
    private double margin(Site site, int step) {
        Step operation = function.program().steps().get(step);
        List<Interval> trace = targetTrace(ParameterCell.of(site));
        Interval allowed = operation instanceof Step.Apply apply
                ? apply.operator().domain(trace.get(apply.right()))
                : ((Step.Call) operation).function().domain();
        double argument = trace.get(operation.operands().get(0)).middle();
        return Math.min(argument - allowed.low(), allowed.high() - argument);
    }

    private List<Interval> targetTrace(ParameterCell cell) {
        Program shape = domain.piece(cell.piece()).coordinates();
        return trace(function.program(), function.arguments(shape.results(trace(shape, cell.box())), cell.box()));
    }

    /** The refusal of a relative tolerance for an output that is zero at or beside the site. */
    public static BadInputException zeroOfRelative(TargetFunction function, int output, Site site) {
        return new BadInputException(
                "The output " + Wording.quote(function.target().outputs().get(output))
                        + " reaches zero near " + function.domain().describe(site)
                        + ", where no relative tolerance can be met. Give it an absolute one.");
    }

    private List<Interval> trace(Program program, List<Interval> arguments) {
        operations += program.cost() + arguments.size() + 20;
        return program.trace(Arithmetic.INTERVALS, arguments);
    }

    /** Whether the cell has been replaced by its halves. */
    private boolean isInDoubt(ParameterCell cell, Program program, List<Interval> trace, IntFunction<BitSet> axes) {
        for (int result = 0; result < program.resultCount(); result++) {
            Interval value = trace.get(program.resultStep(result));
            if (!value.isBounded()) {
                int culprit = CheckedEvaluation.culprit(program, trace, program.resultStep(result));
                // A cell that has no value at all is at fault only if some of it is in the domain.
                if (value.isEmpty() && !domain.includes(cell.middle())) {
                    split(cell, new BitSet(), pending::addFirst);
                } else if (value.isEmpty() || !split(cell, axes.apply(culprit), pending::addFirst)) {
                    throw CheckedEvaluation.refusal(program, trace, culprit, domain.describe(cell.centre()));
                }
                return true;
            }
        }
        for (int step = 0; step < trace.size(); step++) {
            if (CheckedEvaluation.isInDoubt(program, trace, step) && split(cell, axes.apply(step), pending::addLast)) {
                return true;
            }
        }
        return false;
    }

    private boolean split(ParameterCell cell, BitSet axes, Consumer<ParameterCell> queue) {
        BitSet telling = domain.undecidedAxes(cell);
        telling.or(axes);
        Optional<Integer> widest = telling.stream()
                .filter(axis -> domain.relativeWidth(cell, axis) > SMALLEST_SIDE && !cell.isAtResolution(axis))
                .boxed()
                .max(Comparator.comparingDouble(axis -> domain.relativeWidth(cell, axis)));
        widest.ifPresent(axis -> cell.halves(axis).forEach(queue));
        return widest.isPresent();
    }
}
