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

/**
 * Looks for places where a formula has no finite value, by halving the cells in which intervals cannot rule one out.
 * It exists to refuse early and clearly. Its effort is limited, and finding nothing proves nothing.
 */
public final class Singularities {
    private static final long MAX_OPERATIONS = 1_000_000;
    private static final double SMALLEST_SIDE = 0x1p-46;

    private final TargetFunction function;
    private final Domain domain;
    private final List<Tolerance> tolerances;

    /** Cells with no bound go first and depth first, since a pole may lie along a whole curve of them. */
    private final Deque<Cell> pending = new ArrayDeque<>();

    private long operations;

    private Singularities(TargetFunction function, List<Tolerance> tolerances) {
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
        Singularities search = new Singularities(function, tolerances);
        search.pending.addAll(function.domain().cells());
        while (!search.pending.isEmpty() && search.operations < MAX_OPERATIONS) {
            Interruption.check();
            search.examine(search.pending.removeFirst());
        }
    }

    private void examine(Cell cell) {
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

    /** The refusal of a relative tolerance for an output that is zero at or beside the site. */
    public static BadInputException zeroOfRelative(TargetFunction function, int output, Site site) {
        return new BadInputException(
                "The output " + Wording.quote(function.target().outputs().get(output))
                        + " reaches zero near " + function.domain().describe(site)
                        + ", where no relative tolerance can be met. Give it an absolute one.");
    }

    private List<Interval> trace(Program program, List<Interval> arguments) {
        operations += program.steps().size() + arguments.size() + 20;
        return program.trace(Arithmetic.INTERVALS, arguments);
    }

    /** Whether the cell has been replaced by its halves. */
    private boolean isInDoubt(Cell cell, Program program, List<Interval> trace, IntFunction<BitSet> axes) {
        for (int result = 0; result < program.resultCount(); result++) {
            Interval value = trace.get(program.resultStep(result));
            if (!value.isBounded()) {
                int culprit = Defined.culprit(program, trace, program.resultStep(result));
                if (value.isEmpty() || !split(cell, axes.apply(culprit), pending::addFirst)) {
                    throw Defined.refusal(program, trace, culprit, domain.describe(cell.centre()));
                }
                return true;
            }
        }
        for (int step = 0; step < trace.size(); step++) {
            if (program.steps().get(step) instanceof Step.Apply apply
                    && !apply.operator().isDefinedOn(trace.get(apply.left()), trace.get(apply.right()))
                    && split(cell, axes.apply(step), pending::addLast)) {
                return true;
            }
        }
        return false;
    }

    private boolean split(Cell cell, BitSet axes, Consumer<Cell> queue) {
        Optional<Integer> widest = axes.stream()
                .filter(axis -> domain.relativeWidth(cell, axis) > SMALLEST_SIDE && !cell.isAtResolution(axis))
                .boxed()
                .max(Comparator.comparingDouble(axis -> domain.relativeWidth(cell, axis)));
        widest.ifPresent(axis -> cell.halves(axis).forEach(queue));
        return widest.isPresent();
    }
}
