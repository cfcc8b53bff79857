package dev.epsnet.proof;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.proof.bounds.CircuitBounds;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import dev.epsnet.proof.taylormodel.EnclosedValue;
import dev.epsnet.proof.taylormodel.TaylorModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Bounds one leaf's error on the part of one cell where it is open. It subdivides the polynomials alone, which is far
 * cheaper than running the formulas and the circuit on smaller cells, and follows the seams between patches closely.
 */
final class LeafErrorCheck {
    /** The bound aims for the first fraction of the tolerance and must meet the second. The rest is for inputs that are off. */
    private static final double AIM = 0.76;

    static final double LIMIT = 0.82;

    /** An error this near the limit counts as a miss once subdivision has failed: to close in on it would take long. */
    private static final double NEAR_ENOUGH_TO_MISS = 0.96;

    /** A remainder below this part of the limit is not worth smaller cells. */
    private static final double NEGLIGIBLE_DOUBT = 0.02;

    private static final int HALVINGS_PER_AXIS = 5;
    private static final int PARTS_PER_CORNER = 96;

    private final List<Tolerance> tolerances;
    private final CircuitBounds leaf;
    private final List<EnclosedValue> targets;
    private final double[] units;
    private final double[] aims;
    private final double[] limits;
    private final double[] bounds;
    private int parts;
    private long operations;
    private boolean clampActs;
    private @Nullable Site miss;
    private @Nullable TaylorModel loose;
    private List<TaylorModel> wholeErrors = List.of();
    private List<TaylorModel> wholeClosers = List.of();

    LeafErrorCheck(List<Tolerance> tolerances, CircuitBounds leaf, List<EnclosedValue> targets) {
        this.tolerances = tolerances;
        this.leaf = leaf;
        this.targets = targets;
        this.units = new double[targets.size()];
        this.aims = new double[units.length];
        this.limits = new double[units.length];
        this.bounds = new double[units.length];
        Arrays.fill(bounds, Double.NEGATIVE_INFINITY);
        for (int output = 0; output < units.length; output++) {
            units[output] =
                    tolerances.get(output).unit(targets.get(output).range().mignitude());
            ErrorProver.requireRoom(
                    leaf.discrepancies().get(output),
                    tolerances.get(output).at(targets.get(output).range().magnitude()));
            aims[output] = allowance(output, AIM, units[output]);
            limits[output] = allowance(output, LIMIT, units[output]);
        }
    }

    /** A value that was taken to pass through a clamp unchanged. */
    record UnclampedValue(TaylorModel value, Interval limits) {}

    private double allowance(int output, double fraction, double unit) {
        return fraction * tolerances.get(output).amount() * unit
                - leaf.discrepancies().get(output).total();
    }

    /** Whether the leaf's values are close enough to the targets wherever all the closers are negative. */
    boolean holds(
            ParameterCell cell, List<TaylorModel> values, List<TaylorModel> closers, List<UnclampedValue> clamps) {
        List<TaylorModel> errors = new ArrayList<>();
        for (int output = 0; output < units.length; output++) {
            errors.add(values.get(output).plus(-1, targets.get(output).model()));
            if (!(errors.get(output).remainder() <= NEGLIGIBLE_DOUBT * limits[output])) {
                loose = errors.get(output);
            }
        }
        wholeErrors = errors;
        wholeClosers = closers;
        return holds(cell, errors, closers, clamps, 0);
    }

    private boolean holds(
            ParameterCell part,
            List<TaylorModel> errors,
            List<TaylorModel> closers,
            List<UnclampedValue> clamps,
            int depth) {
        operations += errors.size() + closers.size() + clamps.size();
        List<TaylorModel> undecided = new ArrayList<>();
        for (TaylorModel closer : closers) {
            Interval range = closer.range();
            if (range.low() >= 0) {
                return true;
            }
            if (!(range.high() < 0)) {
                undecided.add(closer);
            }
        }
        List<UnclampedValue> doubtful = new ArrayList<>(clamps);
        doubtful.removeIf(clamp -> clamp.limits().contains(clamp.value().range()));
        int dimension = part.box().size();
        boolean isLast = depth == HALVINGS_PER_AXIS * dimension || ++parts > PARTS_PER_CORNER << Math.min(dimension, 4);
        if (doubtful.isEmpty() && accept(errors, isLast)) {
            return true;
        }
        if (isHopeless(part, errors, undecided, doubtful, isLast ? NEAR_ENOUGH_TO_MISS : 1) || isLast) {
            return false;
        }
        int axis = depth % dimension;
        List<ParameterCell> halves = part.halves(axis);
        for (int side = 0; side < 2; side++) {
            boolean upper = side == 1;
            List<UnclampedValue> halvedClamps = new ArrayList<>(doubtful);
            halvedClamps.replaceAll(clamp -> new UnclampedValue(clamp.value().half(axis, upper), clamp.limits()));
            if (!holds(
                    halves.get(side),
                    half(errors, axis, upper),
                    half(undecided, axis, upper),
                    halvedClamps,
                    depth + 1)) {
                return false;
            }
        }
        return true;
    }

    private static List<TaylorModel> half(List<TaylorModel> models, int axis, boolean upper) {
        List<TaylorModel> halves = new ArrayList<>(models.size());
        for (TaylorModel model : models) {
            halves.add(model.half(axis, upper));
        }
        return halves;
    }

    private boolean accept(List<TaylorModel> errors, boolean isLast) {
        double[] found = new double[errors.size()];
        for (int output = 0; output < found.length; output++) {
            TaylorModel error = errors.get(output);
            found[output] = error.range().magnitude();
            boolean canImprove = !isLast && Math.abs(error.centre()) + error.remainder() < 0.8 * aims[output];
            if (!(found[output] <= (canImprove ? aims[output] : limits[output]))) {
                return false;
            }
        }
        Arrays.setAll(bounds, output -> Math.max(bounds[output], found[output]));
        return true;
    }

    /** Whether no subdivision of these polynomials can succeed. If smaller cells would not either, that is a miss. */
    private boolean isHopeless(
            ParameterCell part,
            List<TaylorModel> errors,
            List<TaylorModel> closers,
            List<UnclampedValue> clamps,
            double share) {
        for (TaylorModel closer : closers) {
            if (closer.centre() - closer.remainder() >= 0) {
                return false;
            }
        }
        boolean isOpen = closers.stream().allMatch(closer -> closer.centre() + closer.remainder() < 0);
        for (UnclampedValue clamp : clamps) {
            Interval value =
                    Interval.of(clamp.value().centre()).widen(clamp.value().remainder());
            if (!clamp.limits().contains(value)) {
                clampActs = isOpen && value.intersect(clamp.limits()).isEmpty();
                return true;
            }
        }
        for (int output = 0; output < errors.size(); output++) {
            double size = Math.abs(errors.get(output).centre());
            double doubt = errors.get(output).remainder();
            if (!(size + doubt <= share * limits[output])) {
                double most = allowance(
                        output,
                        LIMIT,
                        tolerances.get(output).unit(targets.get(output).range().magnitude()));
                if (isOpen && size + (doubt < NEGLIGIBLE_DOUBT * most ? doubt : -doubt) > share * most) {
                    miss = part.centre();
                }
                return true;
            }
        }
        return false;
    }

    /** The findings with what this check has shown, once it holds. */
    ProofFindings addTo(ProofFindings findings) {
        ProofFindings extended = findings;
        for (int output = 0; output < bounds.length && bounds[output] >= 0; output++) {
            extended = extended.with(
                    output,
                    leaf.discrepancies().get(output).plus(new ErrorBreakdown(bounds[output], 0, 0, 0)),
                    units[output],
                    tolerances.get(output).amount());
        }
        return extended;
    }

    /** Whether the check failed because a clamp that was left out surely acts where the leaf is open. */
    boolean clampActs() {
        return clampActs;
    }

    Optional<Site> miss() {
        return Optional.ofNullable(miss);
    }

    /** Says, once the check has failed, which side of the cell to halve. */
    SplitHeuristic splitHeuristic() {
        if (loose == null) {
            List<TaylorModel> all =
                    Stream.concat(wholeErrors.stream(), wholeClosers.stream()).toList();
            return SplitHeuristic.forVariation(
                    all, model -> wholeErrors.contains(model) ? limits[wholeErrors.indexOf(model)] : 1);
        }
        SplitHeuristic byTopTerms = SplitHeuristic.forRemainder(loose);
        // A remainder that the top terms do not explain comes from a clamp, and clamps act across seams.
        return byTopTerms.axis().isPresent() || wholeClosers.isEmpty()
                ? byTopTerms
                : new SplitHeuristic(SplitHeuristic.forVariation(wholeClosers).axis(), byTopTerms.remainder());
    }

    long operations() {
        return operations;
    }
}
