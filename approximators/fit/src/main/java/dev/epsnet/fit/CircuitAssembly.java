package dev.epsnet.fit;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Division;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.cloud.SquaredDistances;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Writes fitted models as one circuit. */
public final class CircuitAssembly {
    /** No step is asked to be finer than this fraction of its values, which is about their rounding. */
    private static final double FINEST = 1e-15;

    private static final double COARSEST = 1e-3;

    private final CircuitBuilder builder;
    private final List<Interval> inputRanges;

    private CircuitAssembly(List<Interval> inputRanges) {
        this.builder = new CircuitBuilder(inputRanges.size());
        this.inputRanges = inputRanges;
    }

    /** The circuit with one output for each regression, given where the inputs of their rows lie. */
    public static Circuit circuit(List<TargetRegression> regressions, List<Interval> inputRanges) {
        CircuitAssembly assembly = new CircuitAssembly(inputRanges);
        return assembly.builder.build(regressions.stream().map(assembly::value).toList());
    }

    private Affine value(TargetRegression regression) {
        List<Affine> coordinates = coordinates(regression.metric().projection);
        Affine sum = Affine.constant(0);
        for (int cover = 0; cover < regression.covers().size(); cover++) {
            sum = sum.plus(
                    regression.weights().get(cover),
                    value(regression.covers().get(cover), coordinates, regression.tolerance()));
        }
        return sum;
    }

    /** They are clamped well outside the data, so that the network computes the circuit however far a point strays. */
    private List<Affine> coordinates(InputProjection projection) {
        return Arrays.stream(Matrices.transposed(projection.matrix()))
                .map(axis -> Affine.dense(axis, -Vectors.dot(axis, projection.origin())))
                .map(map -> builder.clamp(
                        map,
                        map.over(inputRanges).widen(1 + map.over(inputRanges).width())))
                .toList();
    }

    private Affine value(ChartCover cover, List<Affine> coordinates, double tolerance) {
        ChartCircuit charts = new ChartCircuit(cover.charts());
        double relative = Math.max(FINEST, Math.min(COARSEST, tolerance / charts.unit / 2));
        Affine value = cover.charts().size() == 1
                ? alone(cover.charts().get(0), charts, coordinates, relative)
                : blended(cover, charts, coordinates, relative);
        return value.times(charts.unit).plus(charts.offset);
    }

    private Affine alone(FittedChart chart, ChartCircuit charts, List<Affine> coordinates, double relative) {
        CircuitBuilder body = new CircuitBuilder(coordinates.size());
        Affine value = charts.value(body, body.inputs(), relative * charts.unit);
        DoubleStream.Builder row = DoubleStream.builder();
        charts.row(chart, row);
        double[] filled = row.build().toArray();
        return builder.inline(body.family(List.of(value), 1, patch -> filled).patch(0), coordinates)
                .get(0);
    }

    /** Each patch gives its weight and its weighted value, and the two sums are divided. */
    private Affine blended(ChartCover cover, ChartCircuit charts, List<Affine> coordinates, double relative) {
        int count = cover.charts().size();
        CircuitBuilder body = new CircuitBuilder(coordinates.size() + 1);
        List<Affine> scored =
                new ArrayList<>(body.inputs().subList(0, cover.centres().places()[0].length));
        scored.add(Affine.of(coordinates.size()));
        Affine height = body.relu(body.varyingSum(scored));
        Affine weight = body.product(height, 1, height, 1, relative / 8);
        Affine value = charts.value(body, body.inputs().subList(0, coordinates.size()), relative * charts.unit);
        List<Affine> outputs = List.of(body.product(weight, 1, value, 1, relative / 8), weight);
        List<double[]> rows = IntStream.range(0, count)
                .mapToObj(chart -> row(cover, charts, chart))
                .toList();
        Gate gate = new Gate.Blend(
                Arrays.stream(cover.centres().places())
                        .map(centre -> SquaredDistances.score(centre, new double[centre.length])
                                .times(2))
                        .toList(),
                Arrays.stream(cover.centres().reaches()).boxed().toList(),
                List.of(Interval.UNIT.times(count), new Interval(0, count)));
        List<Affine> sums = builder.patches(coordinates, gate, List.of(body.family(outputs, count, rows::get)));
        // The nearest chart's weight is 1 but for rounding.
        return new Division(new Interval(0.99, count), relative / 4)
                .quotients(builder, sums.subList(0, 1), sums.get(1), 1, relative / 4)
                .get(0);
    }

    /** The coefficients of the height, {@code 1 - (best - score) / reach}, and then the chart's own. */
    private static double[] row(ChartCover cover, ChartCircuit charts, int chart) {
        double[] centre = cover.centres().places()[chart];
        double reach = cover.centres().reaches()[chart];
        DoubleStream.Builder row = DoubleStream.builder();
        Arrays.stream(centre).forEach(coordinate -> row.add(2 * coordinate / reach));
        row.add(-1 / reach).add(1 - Vectors.dot(centre, centre) / reach);
        charts.row(cover.charts().get(chart), row);
        return row.build().toArray();
    }
}
