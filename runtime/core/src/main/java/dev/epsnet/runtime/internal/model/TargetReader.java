package dev.epsnet.runtime.internal.model;

import com.google.common.collect.Streams;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.BranchedFormulas;
import dev.epsnet.api.formula.RampedProgram;
import dev.epsnet.api.formula.Scope;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.TargetLimits;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads the target of a problem. */
public final class TargetReader {
    private static final int MAX_OUTPUTS = 4_096;

    private TargetReader() {}

    /** The target for its values alone. Any conditions in it stay sharp, so nothing can be built for it. */
    public static Target of(Problem problem, Manifold manifold) {
        return of(problem, manifold, BranchedFormulas::sharp);
    }

    /** {@code ramps} makes the target continuous if it has conditions. */
    public static Target of(Problem problem, Manifold manifold, Function<BranchedFormulas, RampedProgram> ramps) {
        List<String> outputs = problem.outputs();
        if (outputs.isEmpty() || Set.copyOf(outputs).size() < outputs.size()) {
            throw new BadInputException("The target needs at least one output, and a different name for each.");
        }
        if (outputs.size() > MAX_OUTPUTS) {
            throw new OutOfReachException("The target has " + Wording.count(outputs.size())
                    + " outputs, and the limit is " + Wording.count(MAX_OUTPUTS) + ".");
        }
        if (outputs.stream().anyMatch(name -> name.isBlank() || name.equals(Model.COVERAGE_COLUMN))) {
            throw new BadInputException(
                    "An output needs a name that is neither blank nor '" + Model.COVERAGE_COLUMN + "'.");
        }
        if (problem.code().isPresent()) {
            UnaryOperator<double[]> code = problem.code().get().function();
            // Users' code is rarely written for several threads, and a race would give a wrong network in silence.
            Object turn = new Object();
            return new Target.BlackBox(outputs, inputs -> {
                synchronized (turn) {
                    return code.apply(inputs).clone();
                }
            });
        }
        List<String> names = Stream.concat(manifold.coordinates().stream(), manifold.namedParameters().stream())
                .toList();
        Scope scope = new Scope(names, manifold.constants(), problem.definitions());
        problem.formulas().forEach((name, formula) -> scope.add("target " + name, formula));
        scope.checkDefinitions();
        return scope.branched(() -> argumentRanges(manifold))
                .map(branched -> new Target.Formulas(outputs, ramps.apply(branched)))
                .orElseGet(() -> TargetLimits.of(new Target.Formulas(outputs, scope.program()), manifold));
    }

    /** They decide which switches and guards a target has, so for the sake of saved models they must never be tightened. */
    private static List<Interval> argumentRanges(Manifold manifold) {
        return manifold.pieces().stream()
                .map(piece -> Stream.concat(
                                piece.coordinates().evaluate(Arithmetic.INTERVALS, piece.box()).stream(),
                                piece.box().stream())
                        .toList())
                .reduce((some, others) -> Streams.zip(some.stream(), others.stream(), Interval::hull)
                        .toList())
                .orElseThrow();
    }
}
