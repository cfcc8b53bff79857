package dev.epsnet.constructions.papers.bumps;

import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Task;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.constructions.papers.covering.ManifoldCovering;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.manifolds.geometry.TargetSample;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.proof.norm.HolderClass;
import dev.epsnet.proof.norm.HolderNorm;
import dev.epsnet.proof.norm.ParameterJets;
import dev.epsnet.proof.norm.SmoothnessOrder;
import dev.epsnet.proof.taylormodel.IntervalJet;
import dev.epsnet.proof.taylormodel.JetArithmetic;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/**
 * The constant L in {@code |g(u) - g(v)| <= L |u - v|^exponent}, for each output.
 *
 * @param source how it is known. A bounded one is for distances along the manifold, and the others for straight ones
 */
record HolderConstants(double[] constants, double exponent, ConstantSource source) {
    private static final int CELLS = 2_000;
    private static final int SAMPLES = 200;
    private static final int SCALES = 12;

    /** Samples never find quite the steepest pair. */
    private static final double HEADROOM = 1.25;

    enum ConstantSource {
        BOUNDED,
        DECLARED,
        ESTIMATED
    }

    static HolderConstants of(Task task) {
        TargetFunction function = new TargetFunction(task);
        double exponent =
                Math.min(1, task.functionClass().map(FunctionClass::smoothness).orElse(1.0));
        OptionalDouble declared = task.functionClass().map(FunctionClass::norm).orElse(OptionalDouble.empty());
        if (task.target() instanceof Target.Formulas) {
            HolderNorm.requireFinite(function, SmoothnessOrder.of(new HolderClass(exponent, OptionalDouble.empty())));
            double[] bounds =
                    declared.isPresent() ? new double[] {Double.NaN} : bounds(function, exponent, task.workers());
            if (Vectors.isFinite(bounds)) {
                return new HolderConstants(bounds, exponent, ConstantSource.BOUNDED);
            }
        }
        double[] seen = quotients(function, exponent, declared);
        if (declared.isPresent()) {
            Arrays.fill(seen, declared.getAsDouble());
            return new HolderConstants(seen, exponent, ConstantSource.DECLARED);
        }
        return new HolderConstants(MathArrays.scale(HEADROOM, seen), exponent, ConstantSource.ESTIMATED);
    }

    /** The most that an output changes between two points that far apart. */
    double change(int output, double distance, double reach) {
        // Within twice the reach, no path along the manifold need bend more than a circle of that radius.
        double path = distance < 2 * reach ? 2 * reach * Math.asin(distance / (2 * reach)) : Double.POSITIVE_INFINITY;
        return constants[output] == 0
                ? 0
                : constants[output] * Math.pow(source == ConstantSource.BOUNDED ? path : distance, exponent);
    }

    /** By intervals, from each output's largest slope and its whole swing. */
    private static double[] bounds(TargetFunction function, double exponent, Workers workers) {
        List<List<SteepestChange>> found = workers.map(function.domain().cells(CELLS), cell -> slopes(function, cell));
        return IntStream.range(0, function.target().outputs().size())
                .mapToDouble(output -> {
                    double slope = found.stream()
                            .mapToDouble(cell -> cell.get(output).size())
                            .max()
                            .orElseThrow();
                    double swing = found.stream()
                            .map(cell -> cell.get(output).values())
                            .reduce(Interval.EMPTY, Interval::hull)
                            .width();
                    return Rounding.inflate(Math.pow(slope, exponent) * Math.pow(swing, 1 - exponent));
                })
                .toArray();
    }

    private record SteepestChange(Interval values, double size) {}

    /** The gradient in the coordinates, which is no less than that along the manifold; or else in the parameters. */
    private static List<SteepestChange> slopes(TargetFunction function, ParameterCell cell) {
        ParameterCell variables = function.usesParameters()
                ? cell
                : new ParameterCell(cell.piece(), function.domain().enclosure(cell));
        int count = variables.box().size();
        TaylorSpace space = TaylorSpace.of(count, 1);
        JetArithmetic arithmetic = JetArithmetic.of(space);
        List<IntervalJet> given = ParameterJets.variables(space, variables, Collections.nCopies(count, Interval.ONE));
        List<IntervalJet> coordinates = function.usesParameters()
                ? new ParameterJets(function).coordinates(arithmetic, cell.piece(), given)
                : given;
        double[] stretches = function.usesParameters()
                ? leastStretches(ManifoldCovering.metric(coordinates))
                : DoubleStream.generate(() -> 1).limit(count).toArray();
        return function.program().evaluate(arithmetic, function.arguments(coordinates, given)).stream()
                .map(jet -> new SteepestChange(
                        jet.value(),
                        MathArrays.safeNorm(IntStream.range(0, count)
                                .mapToDouble(axis -> jet.term(1 + axis).magnitude() / stretches[axis])
                                .toArray())))
                .toList();
    }

    /** Factors on the parameters that understate every length, by Gershgorin's circles. */
    private static double[] leastStretches(Interval[][] metric) {
        double[] lengths = IntStream.range(0, metric.length)
                .mapToDouble(axis -> Math.sqrt(metric[axis][axis].low()))
                .toArray();
        return IntStream.range(0, metric.length)
                .mapToDouble(axis -> lengths[axis]
                        * Math.sqrt(1
                                - IntStream.range(0, metric.length)
                                        .filter(other -> other != axis)
                                        .mapToDouble(other ->
                                                metric[axis][other].magnitude() / (lengths[axis] * lengths[other]))
                                        .sum()))
                .toArray();
    }

    /** The largest quotients between samples, both far apart and near. One above a declared norm is refused. */
    private static double[] quotients(TargetFunction function, double exponent, OptionalDouble declared) {
        ManifoldDomain domain = function.domain();
        SplittableRandom random = new SplittableRandom(0);
        List<TargetSample> samples =
                domain.spreadSites(SAMPLES, random).stream().map(function::at).toList();
        double size = ManifoldDomain.spans(
                        samples.stream().map(TargetSample::coordinates).toList())
                .stream()
                .mapToDouble(Interval::width)
                .max()
                .orElseThrow();
        double[] largest = new double[function.target().outputs().size()];
        for (TargetSample sample : samples) {
            Stream<TargetSample> near = IntStream.range(1, SCALES)
                    .mapToObj(scale -> function.at(domain.near(sample.site(), Math.pow(3, -scale), random)));
            for (TargetSample other : Stream.concat(samples.stream(), near).toList()) {
                double distance = MathArrays.distance(sample.coordinates(), other.coordinates());
                for (int output = 0; output < largest.length && distance > 1e-7 * size; output++) {
                    largest[output] = Math.max(
                            largest[output],
                            Math.abs(sample.values()[output] - other.values()[output]) / Math.pow(distance, exponent));
                    if (largest[output] > 1.000001 * declared.orElse(Double.POSITIVE_INFINITY)) {
                        throw new BadInputException("The target is outside its declared class: "
                                + function.target().outputs().get(output)
                                + " has a Hölder quotient of " + Wording.number(largest[output], 4) + " between "
                                + domain.describe(sample.site()) + " and " + domain.describe(other.site())
                                + ", but the norm is "
                                + Wording.number(declared.orElseThrow())
                                + ". Raise the norm, or leave it out to have it found.");
                    }
                }
            }
        }
        return largest;
    }
}
