package dev.epsnet.proof;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.geometry.PieceRegion;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.bounds.CircuitBounds;
import dev.epsnet.proof.bounds.UnprovedException;
import dev.epsnet.proof.taylormodel.EnclosedValue;
import dev.epsnet.proof.taylormodel.TaylorArithmetic;
import dev.epsnet.proof.taylormodel.TaylorModel;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Branch and bound over the manifold's parameters. In each cell, every leaf that may be open must be so close to the
 * target that its own discrepancy still fits within the tolerance. The work depends on the manifold's dimension and
 * not on the number of inputs, and no chart is ever inverted.
 */
@SuppressWarnings("ReferenceEquality") // Patches that are equal still lie in different places.
final class CellProof {
    /** The limit on work, in operations on Taylor models times their size. It takes a few minutes to reach. */
    private static final long MAX_WORK = 60_000_000_000L;

    /** About what an operation costs in time beyond its coefficients, as measured in one to four dimensions. */
    private static final int OVERHEAD = 500;

    /**
     * A proof is getting nowhere once it has spent this much, overhead included, and a quarter of all that it spent
     * before, without making another {@link #STRIDE}. It takes from two to seven seconds.
     */
    private static final long PATIENCE = 6_000_000_000L;

    /**
     * Progress is the share of the volume that is settled, plus that of the leaves that are reached, since many may crowd
     * into one spot. At less than this for each {@link #PATIENCE}, a proof would take several times {@link #MAX_WORK}.
     */
    private static final double STRIDE = 0.005;

    /** The searches run side by side, and their progress is judged this many times within their patience. */
    private static final int ROUNDS = 8;

    /** By dimension, from 1. The last also serves all higher ones. */
    private static final int[] ORDERS = {12, 11, 7, 7, 3, 3, 2};

    /** A value that passes a clamp's limit by less than this fraction of its width is at the edge of the domain. */
    private static final double GRAZING = 1e-9;

    /** A cell that a constraint may cut is kept at most this many times as long, along its parameters, as it is wide. */
    private static final int CUT_ASPECT = 4;

    private static final int MAX_DIMENSION = 24;
    private static final int JOBS_PER_LEAF = 4;
    private static final int MAX_JOBS = 64;

    private final Task task;
    private final TargetFunction function;
    private final CircuitBounds bounds;
    private final TaylorSpace space;
    private final IdentityHashMap<CircuitBounds, IdealCircuitValues> ideals = new IdentityHashMap<>();

    private CellProof(Task task, CircuitBounds bounds) {
        int dimension = task.manifold().dimension();
        if (dimension > MAX_DIMENSION) {
            throw new UnprovedException("a proof by cells covers at most " + MAX_DIMENSION + " dimensions");
        }
        this.task = task;
        this.function = new TargetFunction(task);
        this.bounds = bounds;
        this.space = TaylorSpace.of(dimension, ORDERS[Math.min(dimension, ORDERS.length) - 1]);
        List<CircuitBounds> parts = bounds.parts().toList();
        Iterator<IdealCircuitValues> prepared =
                task.workers().map(parts, this::prepare).iterator();
        parts.forEach(part -> ideals.put(part, prepared.next()));
    }

    private IdealCircuitValues prepare(CircuitBounds part) {
        return new IdealCircuitValues(
                space, part, part == bounds ? task.manifold().embedding() : Optional.empty());
    }

    static ProofFindings prove(Task task, CircuitBounds bounds) {
        return prove(task, bounds, PATIENCE);
    }

    static ProofFindings prove(Task task, CircuitBounds bounds, long patience) {
        return new CellProof(task, bounds).search(patience).limitedTo(bounds.driftLimit());
    }

    private ProofFindings search(long patience) {
        long leaves = bounds.leaves().count();
        List<ParameterCell> cells = function.domain().cells((int) Math.min(MAX_JOBS, JOBS_PER_LEAF * leaves));
        List<CellSearch> searches = cells.stream()
                .map(cell -> new CellSearch(cell, 1.0 / cells.size()))
                .toList();
        long operationsAllowed = patience / (space.size() + OVERHEAD);
        long deadline = operationsAllowed;
        double nextStride = STRIDE;
        while (true) {
            List<CellSearch> open =
                    searches.stream().filter(search -> !search.goals.isEmpty()).toList();
            long operations =
                    searches.stream().mapToLong(search -> search.operations).sum();
            double settled = Math.max(
                    0,
                    1
                            - open.stream()
                                    .flatMap(search -> search.goals.stream())
                                    .mapToDouble(OpenCell::share)
                                    .sum());
            double progress = settled
                    + searches.stream()
                                    .mapToDouble(search -> search.reached.size())
                                    .sum()
                            / leaves;
            task.progress().report("proving", settled);
            if (progress >= nextStride) {
                nextStride = progress + STRIDE;
                deadline = operations + operations / 4 + operationsAllowed;
            }
            if (operations * space.size() > MAX_WORK) {
                return ended(
                        searches, "it reached its limit of " + Wording.count(MAX_WORK) + " operations on coefficients");
            }
            if (!open.isEmpty() && operations * (space.size() + OVERHEAD) > task.maxProofWork()) {
                return ended(searches, "it reached the limit on its work");
            }
            if (open.isEmpty() || operations > deadline) {
                return ended(searches, "it was getting nowhere");
            }
            task.workers().forEach(open.size(), job -> open.get(job).run(operationsAllowed / ROUNDS / open.size()));
        }
    }

    /** All that was found. If cells are left open, that must be a miss to mend, or else the proof fails for that cause. */
    private ProofFindings ended(List<CellSearch> searches, String cause) {
        ProofFindings findings = searches.stream()
                .map(search -> search.findings)
                .reduce(ProofFindings.none(task.outputs()), ProofFindings::and);
        Optional<OpenCell> smallest = searches.stream()
                .flatMap(search -> search.goals.stream())
                .min(Comparator.comparingDouble(OpenCell::share));
        if (smallest.isPresent() && findings.misses().isEmpty()) {
            throw new UnprovedException(cause + " near "
                    + function.domain().describe(smallest.get().cell().centre()));
        }
        return findings;
    }

    /** A cell, its share of the parameters' volume, and the leaves that are already proved on all of it. */
    private record OpenCell(ParameterCell cell, double share, List<CircuitBounds> settled) {}

    /** The depth-first search of one starting cell. */
    private final class CellSearch {
        private final Deque<OpenCell> goals = new ArrayDeque<>();
        private final Set<CircuitBounds> missed = Collections.newSetFromMap(new IdentityHashMap<>());
        private final Set<CircuitBounds> reached = Collections.newSetFromMap(new IdentityHashMap<>());
        private ProofFindings findings = ProofFindings.none(task.outputs());
        private long operations;

        CellSearch(ParameterCell start, double share) {
            goals.push(new OpenCell(start, share, List.of()));
        }

        /** Goes on until it has passed that many more operations. */
        void run(long allowance) {
            for (long end = operations + allowance; operations <= end && !goals.isEmpty(); ) {
                Interruption.check();
                OpenCell goal = goals.pop();
                if (function.domain().excludes(goal.cell())) {
                    spend(1);
                    continue;
                }
                CellAttempt attempt = new CellAttempt(goal);
                if (attempt.succeeds()) {
                    continue;
                }
                OptionalInt axis = attempt.axisToSplit();
                if (axis.isEmpty() && !function.domain().contains(goal.cell().centre())) {
                    throw new UnprovedException("no cell is small enough on the boundary near "
                            + function.domain().describe(goal.cell().centre()));
                }
                if (axis.isEmpty()) {
                    // This refuses a target with no value here, which is a better answer than an unproved one.
                    Site centre = function.at(goal.cell().centre()).site();
                    findings = findings.withMiss(
                            centre,
                            "no cell is small enough near " + function.domain().describe(centre));
                    goals.clear();
                    return;
                }
                goal.cell()
                        .halves(axis.getAsInt())
                        .forEach(half -> goals.push(new OpenCell(half, goal.share() / 2, attempt.settled)));
            }
        }

        private void spend(long more) {
            operations += more;
        }

        /** One attempt at one cell. It stops at the first leaf that needs a smaller cell. */
        private final class CellAttempt {
            private final ParameterCell cell;
            private final List<CircuitBounds> settled;
            private final TaylorArithmetic arithmetic = new TaylorArithmetic(space);
            private final List<EnclosedValue> point;
            private final List<EnclosedValue> targets;
            /** For each constraint that may fail on the cell, a closer that is negative wherever it holds. */
            private final List<TaylorModel> cuts;

            private @Nullable SplitHeuristic heuristic;

            CellAttempt(OpenCell goal) {
                this.cell = goal.cell();
                this.settled = new ArrayList<>(goal.settled());
                List<EnclosedValue> parameters = EnclosedValue.variables(space, cell.box());
                Program shape = function.domain().piece(cell.piece()).coordinates();
                spend(shape.cost() + function.program().cost());
                this.point = shape.evaluate(arithmetic, parameters);
                this.targets = function.program().evaluate(arithmetic, function.arguments(point, parameters));
                this.cuts = function.domain()
                        .region(cell.piece())
                        .map(region -> cuts(region, parameters))
                        .orElse(List.of());
            }

            /** The boundary, where a slack is zero, belongs to the domain, so its closer must be just below zero there. */
            private List<TaylorModel> cuts(PieceRegion region, List<EnclosedValue> parameters) {
                int[] undecided = region.undecided(cell);
                if (undecided.length == 0) {
                    return List.of();
                }
                spend(region.slacks().steps().size());
                List<EnclosedValue> slacks = region.slacks().evaluate(new TaylorArithmetic(space), parameters);
                return Arrays.stream(undecided)
                        .mapToObj(i -> slacks.get(i).model().times(-1).plus(Interval.of(-Double.MIN_NORMAL)))
                        .toList();
            }

            boolean succeeds() {
                if (cuts.stream().anyMatch(cut -> cut.range().low() >= 0)) {
                    return true;
                }
                for (int output = 0; output < targets.size(); output++) {
                    EnclosedValue target = targets.get(output);
                    if (!(target.model().remainder()
                            < task.tolerances().get(output).at(target.range().mignitude()) / 2)) {
                        heuristic = SplitHeuristic.forRemainder(target.model());
                        return false;
                    }
                }

                List<TaylorModel> coordinates =
                        point.stream().map(EnclosedValue::model).toList();
                return missed.contains(bounds) || holds(bounds, coordinates, cuts);
            }

            /**
             * Whether all open leaves under a part hold.
             *
             * @param closers close the part wherever one of them is not negative
             */
            private boolean holds(CircuitBounds part, List<TaylorModel> arguments, List<TaylorModel> closers) {
                if (closers.stream().anyMatch(closer -> closer.range().low() >= 0)) {
                    return true;
                }
                List<TaylorModel> undecided = closers.stream()
                        .filter(closer -> !(closer.range().high() < 0))
                        .toList();
                return part.gate().isPresent()
                        ? holdsAtFork(part, part.gate().get(), arguments, undecided)
                        : holdsAtLeaf(part, arguments, undecided, !undecided.isEmpty());
            }

            private boolean holdsAtFork(
                    CircuitBounds fork, Gate.Nearest gate, List<TaylorModel> given, List<TaylorModel> closers) {
                IdealCircuitValues stem = requireNonNull(ideals.get(fork));
                List<TaylorModel> arguments = stem.at(given, IdealCircuitValues::clamp, CellSearch.this::spend);
                double gap = CircuitBounds.OPEN_MARGINS * gate.margin();
                Map<Integer, TaylorModel> scores = stem.contenders(gate.scores(), gap, arguments);
                Interval openGap = Interval.of(-gap);
                for (Map.Entry<Integer, TaylorModel> contender : scores.entrySet()) {
                    CircuitBounds patch = fork.patches().get(contender.getKey());
                    if (missed.contains(patch) || settled.stream().anyMatch(other -> other == patch)) {
                        continue;
                    }
                    List<TaylorModel> ownClosers = new ArrayList<>(closers);
                    for (TaylorModel rival : scores.values()) {
                        if (rival != contender.getValue()) {
                            ownClosers.add(rival.plus(-1, contender.getValue()).plus(openGap));
                        }
                    }
                    if (!holds(patch, arguments, ownClosers)) {
                        return false;
                    }
                    settled.add(patch);
                }
                return true;
            }

            /**
             * A clamp that acts only where the leaf is closed would spoil the models. So with {@code triesUnclamped} it
             * is left out, and the check makes sure that it is idle wherever the leaf is open.
             */
            private boolean holdsAtLeaf(
                    CircuitBounds leaf,
                    List<TaylorModel> arguments,
                    List<TaylorModel> closers,
                    boolean triesUnclamped) {
                List<LeafErrorCheck.UnclampedValue> clamps = new ArrayList<>();
                IdealCircuitValues.ClampRule clamping = (value, limits) -> {
                    if (!triesUnclamped
                            || limits.widen(GRAZING * limits.width() + 4 * value.remainder())
                                    .contains(value.range())) {
                        return IdealCircuitValues.clamp(value, limits);
                    }
                    clamps.add(new LeafErrorCheck.UnclampedValue(value, limits));
                    return value;
                };
                List<TaylorModel> values =
                        requireNonNull(ideals.get(leaf)).at(arguments, clamping, CellSearch.this::spend);
                LeafErrorCheck check = new LeafErrorCheck(task.tolerances(), leaf, targets);
                boolean holds = check.holds(cell, values, closers, clamps);
                spend(check.operations());
                if (holds) {
                    findings = check.addTo(findings);
                    reached.add(leaf);
                } else if (check.clampActs()) {
                    return holdsAtLeaf(leaf, arguments, closers, false);
                } else if (check.miss().isPresent()) {
                    Site site = check.miss().get();
                    findings = findings.withMiss(
                            site,
                            "the error may pass the tolerance near "
                                    + function.domain().describe(site));
                    missed.add(leaf);
                    return true;
                }
                heuristic = holds ? null : check.splitHeuristic();
                return holds;
            }

            /** Smaller cells along the target's axes alone might never tell which side of a constraint they are on. */
            OptionalInt axisToSplit() {
                ManifoldDomain domain = function.domain();
                OptionalInt own = axisForError();
                double toBeat = own.isPresent() ? CUT_ASPECT * domain.relativeWidth(cell, own.getAsInt()) : 0;
                return domain.undecidedAxes(cell).stream()
                        .filter(axis -> domain.relativeWidth(cell, axis) > toBeat && !cell.isAtResolution(axis))
                        .boxed()
                        .max(Comparator.comparingDouble(axis -> domain.relativeWidth(cell, axis)))
                        .map(OptionalInt::of)
                        .orElse(own);
            }

            private OptionalInt axisForError() {
                if (targets.stream().anyMatch(target -> target.range().isEmpty())) {
                    return OptionalInt.empty();
                }
                SplitHeuristic found = requireNonNull(heuristic);
                double inTargets = targets.stream()
                        .mapToDouble(target -> target.model().remainder())
                        .max()
                        .orElseThrow();
                // At a kink the polynomial is no guide, but the argument of the kinked function is.
                int axis = arithmetic
                        .roughArgument()
                        .filter(argument -> found.remainder() > 0 && !(2 * inTargets < found.remainder()))
                        .map(argument -> SplitHeuristic.forVariation(List.of(argument)))
                        .orElse(found)
                        .axis()
                        .orElseGet(() -> function.domain().widestAxis(cell));
                return cell.isAtResolution(axis) ? OptionalInt.empty() : OptionalInt.of(axis);
            }
        }
    }
}
