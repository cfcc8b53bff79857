package dev.epsnet.studies;

import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldExtent;
import dev.epsnet.manifolds.geometry.ManifoldReach;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import dev.epsnet.runtime.internal.plugin.ExtensionReference;
import java.math.RoundingMode;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Variations on a problem. */
final class ProblemVariations {
    static final String AUTOMATIC = "auto";

    private ProblemVariations() {}

    /** The problem with that tolerance, which is relative if its own is. */
    static Problem within(Problem problem, double epsilon) {
        boolean isRelative = problem.spec().find("epsilon").isPresent()
                && problem.tolerances().stream().allMatch(Tolerance::relative);
        return problem.epsilon(new Tolerance(epsilon, isRelative));
    }

    static double tightestTolerance(Problem problem) {
        if (problem.spec().find("epsilon").isEmpty()) {
            throw new BadInputException("The problem has no 'epsilon'. Add one, or give --epsilons.");
        }
        return problem.tolerances().stream()
                .mapToDouble(Tolerance::amount)
                .min()
                .orElseThrow();
    }

    /** Tolerances about half a decade apart, that fall over so many decades to the problem's own. */
    static List<Double> ladder(Problem problem, int decades) {
        double last = tightestTolerance(problem);
        return IntStream.iterate(2 * decades, step -> step >= 0, step -> step - 1)
                .mapToObj(step -> Wording.rounded(
                        last * Math.pow(10, Math.floorDiv(step, 2)) * (step % 2 == 0 ? 1 : 3), 7, RoundingMode.HALF_UP))
                .toList();
    }

    /** The problem for that construction, without the options that only other constructions take. */
    static Problem by(ExtensionCatalog catalog, Problem problem, String construction) {
        String name = ExtensionReference.of(construction).name();
        if (name.equals(AUTOMATIC)) {
            return problem.construction(name);
        }
        List<String> own = catalog.optionNames(ExtensionKind.CONSTRUCTION, name);
        List<String> any = catalog.names(ExtensionKind.CONSTRUCTION).stream()
                .flatMap(other -> catalog.optionNames(ExtensionKind.CONSTRUCTION, other).stream())
                .toList();
        return with(problem, "options", problem.options().keeping(key -> own.contains(key) || !any.contains(key)))
                .construction(construction);
    }

    /** The problem on its manifold alone, with no tube around it and no embedding. */
    static Problem bare(Problem problem) {
        Spec manifold = problem.spec().get("manifold");
        while (List.of("tube", "embedded").contains(manifold.get("type").text())) {
            manifold = manifold.get("base");
        }
        return with(problem, "manifold", manifold);
    }

    /** The bare problem among that many inputs, and in a tube of that radius unless it is zero. */
    static Problem placed(Problem problem, int ambient, double radius) {
        Spec embedded = Manifolds.embedded(bare(problem).spec().get("manifold"), ambient);
        return with(problem, "manifold", radius > 0 ? Manifolds.tube(embedded, radius) : embedded);
    }

    private static Problem with(Problem problem, String key, Spec value) {
        Problem changed = Problem.from(problem.spec().with(key, value));
        return problem.code()
                .map(code -> changed.targets(code.outputs(), code.function()))
                .orElse(changed);
    }

    /** The manifold's reach, which for a flat one is finite too. */
    static double reach(ManifoldDomain domain) {
        return ManifoldReach.of(domain.manifold(), OptionalDouble.empty())
                .within(domain)
                .value();
    }

    /** The reach, or half the manifold's width if that is less. Studies measure lengths in it. */
    static double length(ManifoldDomain domain) {
        return Math.min(
                reach(domain),
                ManifoldExtent.of(domain).coordinates().stream()
                        .mapToDouble(span -> span.width() / 2)
                        .max()
                        .orElseThrow());
    }

    /** The target and the manifold, in a few words. */
    static String describe(Problem problem) {
        String target = problem.code().isPresent()
                ? "code"
                : Wording.quote(String.join(", ", problem.formulas().values()));
        return "The target is " + target + ", on a manifold of type "
                + bare(problem).spec().get("manifold").get("type").text()
                + problem.spec()
                        .find("class")
                        .map(name -> ", in the class " + name)
                        .orElse("") + ". ";
    }
}
