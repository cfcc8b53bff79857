package dev.epsnet.approximators.proof;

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
import dev.epsnet.approximators.bounds.Survey;
import dev.epsnet.approximators.bounds.UnprovedException;
import dev.epsnet.approximators.taylor.Bounded;
import dev.epsnet.approximators.taylor.TaylorArithmetic;
import dev.epsnet.approximators.taylor.TaylorModel;
import dev.epsnet.approximators.taylor.TaylorSpace;
import dev.epsnet.manifolds.geometry.Cell;
import dev.epsnet.manifolds.geometry.TargetFunction;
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
    private final Survey survey;
    private final TaylorSpace space;
    private final IdentityHashMap<Survey, IdealValues> ideals = new IdentityHashMap<>();
    private final AtomicLong work = new AtomicLong();

    private CellProof(Task task, Survey survey) {
        int dimension = task.manifold().dimension();
        if (dimension > MAX_DIMENSION) {
            throw new UnprovedException("a proof by cells covers at most " + MAX_DIMENSION + " dimensions");
        }
        this.task = task;
        this.function = new TargetFunction(task);
        this.survey = survey;
        this.space = TaylorSpace.of(dimension, ORDERS[Math.min(dimension, ORDERS.length) - 1]);
        List<Survey> parts = survey.parts().toList();
        Iterator<IdealValues> prepared =
                task.workers().map(parts, this::prepare).iterator();
        parts.forEach(part -> ideals.put(part, prepared.next()));
    }

    private IdealValues prepare(Survey part) {
        return new IdealValues(
                space,
                part.flat(),
                part == survey ? task.manifold().embedding() : Optional.empty(),
                output -> part instanceof Survey.Leaf leaf
                        ? SLACK * leaf.discrepancies().get(output).total()
                        : 0);
    }

    private List<TaylorModel> values(Survey part, List<TaylorModel> arguments, IdealValues.Clamping clamping) {
        IdealValues ideal = requireNonNull(ideals.get(part));
        spend(ideal.cost());
        return ideal.at(arguments, clamping);
    }

    static Findings prove(Task task, Survey survey) {
        CellProof proof = new CellProof(task, survey);
        List<Cell> cells = proof.function.domain().cells((int)
                Math.min(MAX_JOBS, JOBS_PER_LEAF * survey.leaves().count()));
        AtomicInteger done = new AtomicInteger();
        Findings findings = task
                .workers()
                .map(cells, cell -> {
                    Findings found = proof.new Job().run(cell);
                    task.progress().report("proving", (double) done.incrementAndGet() / cells.size());
                    return found;
                })
                .stream()
                .reduce(Findings.none(task.outputs()), Findings::and);
        return findings.limitedTo(survey.driftLimit());
    }

    /** A cell, and the leaves that are already proved on all of it. */
    private record Goal(Cell cell, List<Survey> settled) {}

    /** The depth-first search of one starting cell. */
    private final class Job {
        private final Set<Survey> missed = Collections.newSetFromMap(new IdentityHashMap<>());
        private Findings findings = Findings.none(task.outputs());

        Findings run(Cell start) {
            Deque<Goal> goals = new ArrayDeque<>(List.of(new Goal(start, List.of())));
            while (!goals.isEmpty()) {
                Interruption.check();
                Goal goal = goals.pop();
                Visit visit = new Visit(goal);
                if (visit.succeeds()) {
                    continue;
                }
                OptionalInt axis = visit.axisToSplit();
                if (axis.isEmpty()) {
                    // This refuses a target with no value here, which is a better answer than an unproved one.
                    Site centre = function.at(goal.cell().centre()).site();
                    return findings.withMiss(
                            centre,
                            "no cell is small enough near " + function.domain().describe(centre));
                }
                goal.cell().halves(axis.getAsInt()).forEach(half -> goals.push(new Goal(half, visit.settled)));
            }
            return findings;
        }

        /** One attempt at one cell. It stops at the first leaf that needs a smaller cell. */
        private final class Visit {
            private final Cell cell;
            private final List<Survey> settled;
            private final TaylorArithmetic arithmetic = new TaylorArithmetic(space);
            private final List<Bounded> point;
            private final List<Bounded> targets;

            private @Nullable Blame blame;

            Visit(Goal goal) {
                this.cell = goal.cell();
                this.settled = new ArrayList<>(goal.settled());
                List<Bounded> parameters = Bounded.variables(space, cell.box());
                Program shape = function.domain().piece(cell.piece()).coordinates();
                spend(shape.steps().size() + function.program().steps().size());
                this.point = shape.evaluate(arithmetic, parameters);
                this.targets = function.program().evaluate(arithmetic, function.arguments(point, parameters));
            }

            boolean succeeds() {
                for (int output = 0; output < targets.size(); output++) {
                    Bounded target = targets.get(output);
                    if (!(target.model().remainder()
                            < task.tolerances().get(output).at(target.range().mignitude()) / 2)) {
                        blame = Blame.forRemainder(target.model());
                        return false;
                    }
                }

                List<TaylorModel> coordinates =
                        point.stream().map(Bounded::model).toList();
                return missed.contains(survey) || holds(survey, coordinates, List.of());
            }

            /**
             * Whether all open leaves under a part hold.
             *
             * @param closers close the part wherever one of them is not negative
             */
            private boolean holds(Survey part, List<TaylorModel> arguments, List<TaylorModel> closers) {
                if (closers.stream().anyMatch(closer -> closer.range().low() >= 0)) {
                    return true;
                }
                List<TaylorModel> undecided = closers.stream()
                        .filter(closer -> !(closer.range().high() < 0))
                        .toList();
                return part instanceof Survey.Leaf leaf
                        ? holdsAtLeaf(leaf, arguments, undecided)
                        : holdsAtFork((Survey.Fork) part, values(part, arguments, IdealValues::clamp), undecided);
            }

            private boolean holdsAtFork(Survey.Fork fork, List<TaylorModel> arguments, List<TaylorModel> closers) {
                Map<Integer, TaylorModel> scores = contenders(fork.gate(), arguments);
                Interval openGap =
                        Interval.of(-Survey.OPEN_MARGINS * fork.gate().margin());
                for (Map.Entry<Integer, TaylorModel> contender : scores.entrySet()) {
                    Survey patch = fork.patches().get(contender.getKey());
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
                            >= Survey.OPEN_MARGINS * gate.margin())) {
                        scores.put(patch, TaylorModel.of(space, score, arguments::get));
                    }
                }
                return scores;
            }

            private boolean holdsAtLeaf(Survey.Leaf leaf, List<TaylorModel> arguments, List<TaylorModel> closers) {
                List<LeafCheck.Inside> clamps = new ArrayList<>();
                // A clamp that acts only where the leaf is closed would spoil the models. So it is left out, and the
                // check makes sure that it is idle wherever the leaf is open.
                List<TaylorModel> values = values(leaf, arguments, (value, limits) -> {
                    if (closers.isEmpty()
                            || limits.widen(GRAZING * limits.width() + 4 * value.remainder())
                                    .contains(value.range())) {
                        return IdealValues.clamp(value, limits);
                    }
                    clamps.add(new LeafCheck.Inside(value, limits));
                    return value;
                });
                LeafCheck check = new LeafCheck(task.tolerances(), leaf, targets);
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
                blame = holds ? null : check.blame();
                return holds;
            }

            OptionalInt axisToSplit() {
                if (targets.stream().anyMatch(target -> target.range().isEmpty())) {
                    return OptionalInt.empty();
                }
                Blame found = requireNonNull(blame);
                double inTargets = targets.stream()
                        .mapToDouble(target -> target.model().remainder())
                        .max()
                        .orElseThrow();
                // At a kink the polynomial is no guide, but the argument of the kinked function is.
                int axis = arithmetic
                        .roughArgument()
                        .filter(argument -> found.remainder() > 0 && !(2 * inTargets < found.remainder()))
                        .map(argument -> Blame.forVariation(List.of(argument)))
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
