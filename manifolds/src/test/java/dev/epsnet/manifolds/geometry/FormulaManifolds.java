package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.stream.Stream;

/** Manifolds that give only their formulas, so that geometry must find all the rest. */
final class FormulaManifolds {
    private static final double TURN = 2 * Math.PI;

    static final ManifoldDomain SEGMENT = shape(List.of(range("x", 0, 1)), "x");
    static final ManifoldDomain CIRCLE = shape(List.of(angle("t")), "cos(t)", "sin(t)");
    static final ManifoldDomain CIRCLE_WITH_UNDECLARED_SEAM = shape(List.of(range("t", 0, TURN)), "cos(t)", "sin(t)");
    static final ManifoldDomain FIGURE_EIGHT = shape(List.of(angle("t")), "sin(t)", "sin(2*t)");
    static final ManifoldDomain POLAR_DISC = shape(List.of(range("r", 0, 1), angle("t")), "r*cos(t)", "r*sin(t)");
    static final ManifoldDomain TORUS =
            shape(List.of(angle("u"), angle("v")), "(2 + cos(v))*cos(u)", "(2 + cos(v))*sin(u)", "sin(v)");

    /** Its three turns are 0.00063 apart, which is far less than the distance between samples along one. */
    static final ManifoldDomain TIGHT_SPIRAL =
            shape(List.of(range("t", 0, 3 * TURN)), "(1 + t/10000)*cos(t)", "(1 + t/10000)*sin(t)");

    private FormulaManifolds() {}

    static Parameter range(String name, double low, double high) {
        return new Parameter(name, new Interval(low, high), false);
    }

    private static Parameter angle(String name) {
        return new Parameter(name, new Interval(0, TURN), true);
    }

    static ManifoldDomain shape(List<Parameter> parameters, String... coordinates) {
        Piece piece = Piece.of(parameters, List.of(coordinates));
        return new ManifoldDomain(
                new FormulaManifold(List.of(piece), piece.coordinates().inputs()));
    }

    static TargetFunction function(ManifoldDomain domain, String formula) {
        List<String> names = Stream.concat(
                        domain.manifold().coordinates().stream(), domain.manifold().namedParameters().stream())
                .toList();
        return new TargetFunction(domain, new Target.Formulas(List.of("f"), Program.of(names, List.of(formula))));
    }

    private record FormulaManifold(List<Piece> pieces, List<String> namedParameters) implements Manifold {}
}
