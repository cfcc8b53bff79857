package dev.epsnet.proof;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.bounds.CircuitBounds;
import dev.epsnet.proof.bounds.UnprovedException;
import dev.epsnet.proof.taylormodel.EnclosedValue;
import dev.epsnet.proof.taylormodel.TaylorArithmetic;
import dev.epsnet.proof.taylormodel.TaylorModel;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Branch and bound over the manifold's parameters. In each cell, every leaf that may be open must be so close to the
 * target that its own discrepancy still fits within the tolerance. The work depends on the manifold's dimension and
 * not on the number of inputs, and no chart is ever inverted.
 */
final class CellProof {
    /** The limit on work, in operations on Taylor models times their size. It takes a few minutes to reach. */
    static final long MAX_WORK = 60_000_000_000L;

    /** By dimension, from 1. The last also serves all higher ones. */
    private static final int[] ORDERS = {12, 11, 7, 7, 3, 3, 2};

    /** Terms of a leaf that sum to less than this fraction of its squares' error are bounded by size alone. */
    private static final double SLACK = 0.01;

    /** A value that passes a clamp's limit by less than this fraction of its width is at the edge of the domain. */
    private static final double GRAZING = 1e-9;

    private static final int MAX_DIMENSION = 24;
    private static final int JOBS_PER_LEAF = 4;
    private static final int MAX_JOBS = 64;

    private final Task task;
    private final TargetFunction function;
    private final CircuitBounds bounds;
    private final TaylorSpace space;
    private final IdentityHashMap<CircuitBounds, IdealCircuitValues> ideals = new IdentityHashMap<>();
    private final AtomicLong work = new AtomicLong();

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
                space,
                part.flat(),
                part == bounds ? task.manifold().embedding() : Optional.empty(),
                output -> part instanceof CircuitBounds.LeafBounds leaf
                        ? SLACK * leaf.discrepancies().get(output).total()
                        : 0);
    }

    private List<TaylorModel> values(
            CircuitBounds part, List<TaylorModel> arguments, IdealCircuitValues.ClampRule clamping) {
        IdealCircuitValues ideal = requireNonNull(ideals.get(part));
        spend(ideal.cost());
        return ideal.at(arguments, clamping);
    }

    static ProofFindings prove(Task task, CircuitBounds bounds) {
        CellProof proof = new CellProof(task, bounds);
        List<ParameterCell> cells = proof.function.domain().cells((int)
                Math.min(MAX_JOBS, JOBS_PER_LEAF * bounds.leaves().count()));
        AtomicInteger done = new AtomicInteger();
        ProofFindings findings = task
                .workers()
                .map(cells, cell -> {
                    ProofFindings found = proof.new CellSearch().run(cell);
                    task.progress().report("proving", (double) done.incrementAndGet() / cells.size());
                    return found;
                })
                .stream()
                .reduce(ProofFindings.none(task.outputs()), ProofFindings::and);
        return findings.limitedTo(bounds.driftLimit());
    }

    /** A cell, and the leaves that are already proved on all of it. */
    private record OpenCell(ParameterCell cell, List<CircuitBounds> settled) {}

    /** The depth-first search of one starting cell. */
    private final class CellSearch {
        private final Set<CircuitBounds> missed = Collections.newSetFromMap(new IdentityHashMap<>());
        private ProofFindings findings = ProofFindings.none(task.outputs());

        ProofFindings run(ParameterCell start) {
            Deque<OpenCell> goals = new ArrayDeque<>(List.of(new OpenCell(start, List.of())));
            while (!goals.isEmpty()) {
                Interruption.check();
                OpenCell goal = goals.pop();
                CellAttempt attempt = new CellAttempt(goal);
                if (attempt.succeeds()) {
                    continue;
                }
                OptionalInt axis = attempt.axisToSplit();
                if (axis.isEmpty()) {
                    // This refuses a target with no value here, which is a better answer than an unproved one.
                    Site centre = function.at(goal.cell().centre()).site();
                    return findings.withMiss(
                            centre,
                            "no cell is small enough near " + function.domain().describe(centre));
                }
                goal.cell().halves(axis.getAsInt()).forEach(half -> goals.push(new OpenCell(half, attempt.settled)));
            }
            return findings;
        }

        /** One attempt at one cell. It stops at the first leaf that needs a smaller cell. */
        private final class CellAttempt {
            private final ParameterCell cell;
            private final List<CircuitBounds> settled;
            private final TaylorArithmetic arithmetic = new TaylorArithmetic(space);
            private final List<EnclosedValue> point;
            private final List<EnclosedValue> targets;

            private @Nullable SplitHeuristic heuristic;

            CellAttempt(OpenCell goal) {
                this.cell = goal.cell();
                this.settled = new ArrayList<>(goal.settled());
                List<EnclosedValue> parameters = EnclosedValue.variables(space, cell.box());
                Program shape = function.domain().piece(cell.piece()).coordinates();
                spend(shape.steps().size() + function.program().steps().size());
                this.point = shape.evaluate(arithmetic, parameters);
                this.targets = function.program().evaluate(arithmetic, function.arguments(point, parameters));
            }

            boolean succeeds() {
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
                return missed.contains(bounds) || holds(bounds, coordinates, List.of());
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
                return part instanceof CircuitBounds.LeafBounds leaf
                        ? holdsAtLeaf(leaf, arguments, undecided)
                        : holdsAtFork(
                                (CircuitBounds.GateBounds) part,
                                values(part, arguments, IdealCircuitValues::clamp),
                                undecided);
            }

            private boolean holdsAtFork(
                    CircuitBounds.GateBounds fork, List<TaylorModel> arguments, List<TaylorModel> closers) {
                Map<Integer, TaylorModel> scores = contenders(fork.gate(), arguments);
                Interval openGap =
                        Interval.of(-CircuitBounds.OPEN_MARGINS * fork.gate().margin());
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

            /** The scores of the patches that plain intervals do not show to be closed. */
            private Map<Integer, TaylorModel> contenders(Gate.Nearest gate, List<TaylorModel> arguments) {
                double[] centre =
                        arguments.stream().mapToDouble(TaylorModel::centre).toArray();
                List<Interval> ranges =
                        arguments.stream().map(TaylorModel::range).toList();
                Affine best = Collections.max(gate.scores(), Comparator.comparingDouble(score -> score.at(centre)));
                double bestLow = best.over(ranges).low();
                Map<Integer, TaylorModel> scores = new LinkedHashMap<>();
                for (int patch = 0; patch < gate.patches(); patch++) {
                    Affine score = gate.scores().get(patch);
                    if (!(Rounding.sumDown(bestLow, -score.over(ranges).high())
                            >= CircuitBounds.OPEN_MARGINS * gate.margin())) {
                        scores.put(patch, TaylorModel.of(space, score, arguments::get));
                    }
                }
                return scores;
            }

            private boolean holdsAtLeaf(
                    CircuitBounds.LeafBounds leaf, List<TaylorModel> arguments, List<TaylorModel> closers) {
                List<LeafErrorCheck.UnclampedValue> clamps = new ArrayList<>();
                // A clamp that acts only where the leaf is closed would spoil the models. So it is left out, and the
                // check makes sure that it is idle wherever the leaf is open.
                List<TaylorModel> values = values(leaf, arguments, (value, limits) -> {
                    if (closers.isEmpty()
                            || limits.widen(GRAZING * limits.width() + 4 * value.remainder())
                                    .contains(value.range())) {
                        return IdealCircuitValues.clamp(value, limits);
                    }
                    clamps.add(new LeafErrorCheck.UnclampedValue(value, limits));
                    return value;
                });
                LeafErrorCheck check = new LeafErrorCheck(task.tolerances(), leaf, targets);
                boolean holds = check.holds(cell, values, closers, clamps);
                spend(check.operations());
                if (holds) {
                    findings = check.addTo(findings);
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

            OptionalInt axisToSplit() {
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

    private void spend(long operations) {
        if (work.addAndGet(operations * space.size()) > MAX_WORK) {
            throw new UnprovedException(
                    "it reached its limit of " + Wording.count(MAX_WORK) + " operations on coefficients");
        }
    }
}
