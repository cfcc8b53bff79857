package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Site;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.RampedProgram;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/** A target as a function of the place on its manifold. */
public record TargetFunction(ManifoldDomain domain, Target target) {
    public TargetFunction(Task task) {
        this(new ManifoldDomain(task.manifold()), task.target());
    }

    /**
     * The coordinates and the target's values at the site.
     *
     * @throws BadInputException if any has no finite value there
     */
    public TargetSample at(Site site) {
        Interruption.check();
        if (target.ramped().filter(RampedProgram::isSharp).isPresent()) {
            return asWritten(site);
        }
        double[] coordinates = domain.coordinates(site);
        if (target instanceof Target.Formulas formulas) {
            double[] arguments = arguments(coordinates, site);
            return new TargetSample(
                    site,
                    coordinates,
                    CheckedEvaluation.values(formulas.program(), arguments, () -> domain.describe(site)));
        }
        double[] values =
                ((Target.BlackBox) target).function().apply(domain.manifold().lift(coordinates.clone()));
        if (values.length != target.outputs().size() || !Vectors.isFinite(values)) {
            throw new BadInputException("The target gave " + Arrays.toString(values) + " at " + domain.describe(site)
                    + ", but must give " + Wording.count(target.outputs().size(), "finite value.", "finite values."));
        }
        return new TargetSample(site, coordinates, values.clone());
    }

    /** The same, but with any conditions as they were written, and not as the ramps that stand in for them. */
    public TargetSample asWritten(Site site) {
        return target.ramped()
                .map(ramped -> {
                    double[] coordinates = domain.coordinates(site);
                    double[] values =
                            CheckedEvaluation.values(ramped, arguments(coordinates, site), () -> domain.describe(site));
                    return new TargetSample(site, coordinates, values);
                })
                .orElseGet(() -> at(site));
    }

    /** Whether the site is clear of the bands beside the target's jumps. */
    public boolean covers(Site site) {
        ParameterCell point = ParameterCell.of(site);
        return target.ramped()
                .map(ramped -> ramped.covers(arguments(domain.enclosure(point), point.box())))
                .orElse(true);
    }

    /** The inputs of {@link #program()} at a site with those coordinates. */
    public double[] arguments(double[] coordinates, Site site) {
        return domain.manifold().namedParameters().isEmpty()
                ? coordinates
                : MathArrays.concatenate(coordinates, site.parameters());
    }

    /** The formulas of a target that has them. */
    public Program program() {
        return ((Target.Formulas) target).program();
    }

    /** The inputs of {@link #program()}, in any arithmetic. */
    public <T> List<T> arguments(List<T> coordinates, List<T> parameters) {
        return domain.manifold().namedParameters().isEmpty()
                ? coordinates
                : Stream.concat(coordinates.stream(), parameters.stream()).toList();
    }

    /** Whether the target is written in parameters, and so might not be a function of the network's inputs. */
    public boolean usesParameters() {
        int coordinates = domain.manifold().coordinates().size();
        return target instanceof Target.Formulas formulas
                && formulas.program().steps().stream()
                        .anyMatch(step -> step instanceof Step.Input input && input.index() >= coordinates);
    }

    /** The parameters of the piece on which those inputs of {@link #program()} depend. */
    public BitSet parametersBehind(int piece, BitSet inputs) {
        Program coordinates = domain.piece(piece).coordinates();
        BitSet parameters = new BitSet();
        for (int input = inputs.nextSetBit(0); input >= 0; input = inputs.nextSetBit(input + 1)) {
            if (input < coordinates.resultCount()) {
                parameters.or(coordinates.inputsOf(coordinates.resultStep(input)));
            } else {
                parameters.set(input - coordinates.resultCount());
            }
        }
        return parameters;
    }
}
