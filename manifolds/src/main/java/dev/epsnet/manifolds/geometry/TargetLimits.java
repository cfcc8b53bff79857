package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.formula.RemovableSingularities;
import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.stream.IntStream;

/** Gives a target its limits where it is 0/0 or 0·∞. */
public final class TargetLimits {
    private TargetLimits() {}

    /**
     * The target with its limits, if it would be refused without them. Any other target stays exactly as it is written,
     * since saved models were proved against that.
     */
    public static Target.Formulas of(Target.Formulas target, Manifold manifold) {
        ManifoldDomain domain = new ManifoldDomain(manifold);
        TargetFunction function = new TargetFunction(domain, target);
        List<Interval> ranges = domain.cells().stream()
                .map(cell -> function.arguments(domain.enclosure(cell), cell.box()))
                .reduce((first, second) -> IntStream.range(0, first.size())
                        .mapToObj(input -> first.get(input).hull(second.get(input)))
                        .toList())
                .orElseThrow();
        return RemovableSingularities.remove(target.program(), ranges)
                .filter(program -> isRefused(function))
                .map(program -> new Target.Formulas(target.outputs(), program))
                .orElse(target);
    }

    private static boolean isRefused(TargetFunction function) {
        try {
            SingularitySearch.refuse(function, List.of());
            return false;
        } catch (BadInputException refusal) {
            return true;
        }
    }
}
