package dev.epsnet.api.formula;

import java.util.List;
import java.util.stream.Stream;

/** A test on the values of steps. */
sealed interface Condition {
    /** {@code left <= right}. */
    record AtMost(int left, int right) implements Condition {}

    record Not(Condition opposite) implements Condition {}

    /** Each part is looked at only where those before it hold. */
    record All(List<Condition> parts) implements Condition {}

    /** One that does not depend on the inputs. */
    record Known(boolean holds) implements Condition {}

    /** The steps that it compares. */
    default Stream<Integer> steps() {
        if (this instanceof AtMost comparison) {
            return Stream.of(comparison.left(), comparison.right());
        }
        if (this instanceof Not not) {
            return not.opposite().steps();
        }
        return this instanceof All all ? all.parts().stream().flatMap(Condition::steps) : Stream.empty();
    }

    default Condition negated() {
        if (this instanceof Known known) {
            return new Known(!known.holds());
        }
        return this instanceof Not not ? not.opposite() : new Not(this);
    }

    /** The test {@code left <= right}, which is settled at once if both are constants. */
    static Condition atMost(Scope scope, int left, int right, FormulaExcerpt place) {
        Step low = scope.get(left);
        Step high = scope.get(right);
        if (left == right) {
            return new Known(true);
        }
        if (low instanceof Step.Constant a && high instanceof Step.Constant b) {
            boolean holds = a.enclosure().high() <= b.enclosure().low();
            if (!holds && a.enclosure().low() <= b.enclosure().high()) {
                throw place.error("the constants that are compared here are too close for float64 to tell apart.");
            }
            return new Known(holds);
        }
        // A bound on abs(z) becomes two on z itself, which is what the branches use.
        if (high instanceof Step.Constant && low instanceof Step.Apply size && size.operator() == Operator.ABS) {
            int opposite = scope.apply(Operator.NEGATE, right, right, place);
            return all(List.of(new AtMost(size.left(), right), new AtMost(opposite, size.left())));
        }
        if (low instanceof Step.Constant && high instanceof Step.Apply size && size.operator() == Operator.ABS) {
            int opposite = scope.apply(Operator.NEGATE, left, left, place);
            return any(List.of(new AtMost(left, size.left()), new AtMost(size.left(), opposite)));
        }
        return new AtMost(left, right);
    }

    static Condition all(List<Condition> parts) {
        if (parts.contains(new Known(false))) {
            return new Known(false);
        }
        List<Condition> open =
                parts.stream().filter(part -> !(part instanceof Known)).toList();
        if (open.isEmpty()) {
            return new Known(true);
        }
        return open.size() == 1 ? open.get(0) : new All(open);
    }

    static Condition any(List<Condition> parts) {
        return all(parts.stream().map(Condition::negated).toList()).negated();
    }
}
