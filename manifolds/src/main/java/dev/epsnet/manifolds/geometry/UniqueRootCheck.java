package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.ImplicitFunction;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.RootIsolation;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.number.Interval;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Proves that each {@code root} in a problem has exactly one value at every point of the domain. Its effort is limited,
 * but running out is a refusal: it passes only when cells that cover the domain have all been settled.
 */
public final class UniqueRootCheck {
    private static final int MAX_CELLS = 8192;
    private static final double SMALLEST_SIDE = 0x1p-46;

    private final ManifoldDomain domain;
    private final Program program;

    /** Holds the program's inputs on a cell. */
    private final Function<ParameterCell, List<Interval>> inputs;

    private final UnaryOperator<BitSet> parametersBehind;

    private UniqueRootCheck(
            ManifoldDomain domain,
            Program program,
            Function<ParameterCell, List<Interval>> inputs,
            UnaryOperator<BitSet> parametersBehind) {
        this.domain = domain;
        this.program = program;
        this.inputs = inputs;
        this.parametersBehind = parametersBehind;
    }

    /**
     * Checks the coordinates, and the target if it is a formula.
     *
     * @throws BadInputException at a place with no root, or more than one
     * @throws OutOfReachException at a place where neither that nor the opposite can be shown
     */
    public static void require(TargetFunction function) {
        ManifoldDomain domain = function.domain();
        for (ParameterCell whole : domain.cells()) {
            new UniqueRootCheck(domain, domain.piece(whole.piece()).coordinates(), ParameterCell::box, axes -> axes)
                    .require(whole);
            if (function.target() instanceof Target.Formulas) {
                new UniqueRootCheck(
                                domain,
                                function.program(),
                                cell -> function.arguments(domain.enclosure(cell), cell.box()),
                                read -> function.parametersBehind(whole.piece(), read))
                        .require(whole);
            }
        }
    }

    /** Whether {@link #require} has nothing to refuse. */
    public static boolean passes(TargetFunction function) {
        try {
            require(function);
            return true;
        } catch (BadInputException | OutOfReachException refusal) {
            return false;
        }
    }

    /** The box of a root's arguments is tried first, since it may have far fewer dimensions than the domain. */
    private void require(ParameterCell whole) {
        for (int step = 0; step < program.steps().size(); step++) {
            if (program.steps().get(step) instanceof Step.Call call
                    && call.function() instanceof ImplicitFunction root
                    && !root.isDefinedOnParts(arguments(call, whole))) {
                requireOnCells(step, call, root, whole);
            }
        }
    }

    private void requireOnCells(int step, Step.Call call, ImplicitFunction root, ParameterCell whole) {
        BitSet axes = parametersBehind.apply(program.inputsOf(step));
        Deque<ParameterCell> open = new ArrayDeque<>(List.of(whole));
        for (int cells = 0; !open.isEmpty(); cells++) {
            Interruption.check();
            ParameterCell cell = open.removeFirst();
            if (domain.excludes(cell) || root.isDefinedOn(arguments(call, cell))) {
                continue;
            }
            List<Interval> atCentre = arguments(call, cell.middle());
            RootIsolation roots = root.isolate(atCentre);
            RootIsolation.RootCount count = roots.count();
            if ((count == RootIsolation.RootCount.NONE || count == RootIsolation.RootCount.SEVERAL)
                    && domain.includes(cell.middle())) {
                throw new BadInputException(refusal(
                        step,
                        "at",
                        cell,
                        atCentre.stream().allMatch(Interval::isBounded)
                                ? roots.describe()
                                : "a part of its expression has no finite value"));
            }
            BitSet telling = domain.undecidedAxes(cell);
            telling.or(axes);
            Optional<Integer> widest = telling.stream()
                    .filter(axis -> domain.relativeWidth(cell, axis) > SMALLEST_SIDE && !cell.isAtResolution(axis))
                    .boxed()
                    .max(Comparator.comparingDouble(axis -> domain.relativeWidth(cell, axis)));
            if (widest.isEmpty() || cells >= MAX_CELLS) {
                throw new OutOfReachException(refusal(step, "near", cell, roots.doubt()));
            }
            open.addAll(cell.halves(widest.get()));
        }
    }

    private List<Interval> arguments(Step.Call call, ParameterCell cell) {
        return call.arguments(program.trace(Arithmetic.INTERVALS, inputs.apply(cell)));
    }

    private String refusal(int step, String preposition, ParameterCell cell, String reason) {
        return Wording.quote(program.source(step)) + " fails " + preposition + " " + domain.describe(cell.centre())
                + ": " + reason + ". Change the root's range, or leave that place out of the domain.";
    }
}
