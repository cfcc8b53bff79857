package dev.epsnet.runtime;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.runtime.internal.model.BuiltModel;
import dev.epsnet.runtime.internal.model.ModelContents;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** What several tests share. */
public final class ModelFixtures {
    public static final Epsnet EPSNET = Epsnet.create();
    public static final Spec UNIT_INTERVAL = Manifolds.box(Manifolds.range("x", 0, 1));
    public static final Spec UNIT_SQUARE = Manifolds.box(Manifolds.range("x", 0, 1), Manifolds.range("y", 0, 1));

    private ModelFixtures() {}

    public static Problem onUnitInterval(String formula, double epsilon) {
        return Problem.on(UNIT_INTERVAL).target(formula).epsilon(epsilon);
    }

    /** Random points of the problem's manifold. */
    public static double[][] points(Problem problem, int count) {
        Epsnet.Samples samples = EPSNET.sample(problem, 1, 0);
        return samples.rows()
                .limit(count)
                .map(row -> Arrays.copyOf(row, samples.inputs().size()))
                .toArray(double[][]::new);
    }

    /** The largest error of the model's first output on those points. */
    public static double worstError(Model model, double[][] points, ToDoubleFunction<double[]> truth) {
        double[][] values = model.predict(points);
        return IntStream.range(0, points.length)
                .mapToDouble(i -> Math.abs(values[i][0] - truth.applyAsDouble(points[i])))
                .max()
                .orElseThrow();
    }

    /** The model with other contents, as if its file had been rewritten with a right checksum. */
    public static Model rewritten(Model model, Circuit circuit, Certificate certificate) {
        BuiltModel old = (BuiltModel) model;
        List<Interval> ranges = old.contents().inputRanges();
        NetworkSize size =
                old.backbone().lower(circuit, ranges, old.activation()).size();
        ModelContents contents = new ModelContents(old.outputs(), old.recipe(), circuit, ranges, size, certificate);
        return new BuiltModel(
                contents,
                old.problem(),
                old.proof(),
                old.ramps(),
                old.manifold(),
                old.backbone(),
                old.activation(),
                Workers.SERIAL);
    }

    /** The slope of the least-squares line through the logarithms of the keys and the values. */
    public static double logSlope(Map<Integer, Double> values) {
        double middle =
                values.keySet().stream().mapToDouble(Math::log).average().orElseThrow();
        return values.entrySet().stream()
                        .mapToDouble(point -> (Math.log(point.getKey()) - middle) * Math.log(point.getValue()))
                        .sum()
                / values.keySet().stream()
                        .mapToDouble(key -> Math.pow(Math.log(key) - middle, 2))
                        .sum();
    }

    /** The largest error of any of the model's outputs, on random points of the problem's manifold. */
    public static double worstSampledError(Model model, Problem problem, int count) {
        List<double[]> rows = EPSNET.sample(problem, 1, 0).rows().limit(count).toList();
        int inputs = model.inputs().size();
        double[][] values = model.predict(
                rows.stream().map(row -> Arrays.copyOf(row, inputs)).toArray(double[][]::new));
        return IntStream.range(0, count)
                .mapToDouble(i ->
                        MathArrays.distanceInf(values[i], Arrays.copyOfRange(rows.get(i), inputs, rows.get(i).length)))
                .max()
                .orElseThrow();
    }

    /** Points spread evenly over the unit sphere, by steps of the golden angle. */
    public static List<double[]> fibonacciSphere(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    double height = 1 - (2.0 * i + 1) / count;
                    double longitude = i * Math.PI * (3 - Math.sqrt(5));
                    double ring = Math.sqrt(1 - height * height);
                    return new double[] {ring * Math.cos(longitude), ring * Math.sin(longitude), height};
                })
                .toList();
    }

    public static Manifold manifold(Spec description) {
        return EPSNET.service(ExtensionCatalog.class)
                .manifold(description, Map.of())
                .extension();
    }
}
