package dev.epsnet.constructions.papers.atlas;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Discs;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Lattice;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.papers.GridResolution;
import dev.epsnet.constructions.papers.covering.TangentAnchor;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldExtent;
import dev.epsnet.manifolds.geometry.TargetSample;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.proof.hatgrid.HatGrid;
import dev.epsnet.proof.norm.HolderClass;
import dev.epsnet.proof.sawtooth.SawtoothProduct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** The three sub-networks of each chart, and their sum. */
final class AtlasCircuit implements Construction.Draft {
    /** No sum of some of a chart's patches is thought to pass the target's size by more than this, for each dimension. */
    private static final double OVERSHOOT = 4;

    private final Task task;
    private final TangentAtlas charts;
    private final List<TangentAnchor> lifted;
    private final List<Interval> inputRanges;
    private final List<ChartShare> shares;
    private final AtlasSizing sizing;
    private final HatGrid grid;

    /** Above the size of each output. */
    private final double[] ceilings;

    private final List<IntFunction<double[]>> rows;

    /**
     * How finely the sub-networks work.
     *
     * @param ramp the width, in squared distance, over which an indicator may be neither 0 nor 1
     */
    record AtlasSizing(GridResolution resolution, int pairingTeeth, double ramp) {
        /** The same teeth throughout, and all the room between the two radii for the ramp. */
        static AtlasSizing of(TangentAtlas charts, GridResolution resolution) {
            return new AtlasSizing(
                    resolution, resolution.teeth(), Math.pow(charts.radius(), 2) - Math.pow(charts.innerRadius(), 2));
        }
    }

    AtlasCircuit(Task task, TangentAtlas charts, List<ChartShare> shares, AtlasSizing sizing) {
        this(task, charts, shares, sizing, List.of());
    }

    private AtlasCircuit(
            Task task,
            TangentAtlas charts,
            List<ChartShare> shares,
            AtlasSizing sizing,
            List<IntFunction<double[]>> known) {
        this.task = task;
        this.charts = charts;
        this.shares = shares;
        this.sizing = sizing;
        this.lifted = charts.anchors().stream()
                .map(anchor -> anchor.lifted(task.manifold()))
                .toList();
        this.inputRanges = ManifoldExtent.of(charts.domain()).paddedInputs();
        Lattice nodes =
                sizing.resolution().nodes(charts.domain().dimension(), charts.innerRadius() / charts.radius() / 2);
        int degree = HolderClass.required(task).degree();
        this.grid =
                new HatGrid(nodes, degree, task.outputs(), sizing.resolution().teeth());
        this.ceilings = ceilings(charts);
        this.rows = known.isEmpty()
                ? shares.stream()
                        .map(share -> Family.remembering(patch ->
                                HatGrid.row(nodes.node(patch), share.at(nodes.node(patch), nodes.steps(), degree))))
                        .toList()
                : known;
    }

    static double[] ceilings(TangentAtlas charts) {
        return ManifoldDomain.spans(
                        charts.samples().stream().map(TargetSample::values).toList())
                .stream()
                .mapToDouble(span -> span.magnitude() + 1)
                .toArray();
    }

    /** The same polynomials, with that many teeth in every product. */
    AtlasCircuit withTeeth(int teeth) {
        return new AtlasCircuit(
                task,
                charts,
                shares,
                AtlasSizing.of(charts, new GridResolution(grid.nodes().steps(), teeth)),
                rows);
    }

    long patches() {
        return (long) lifted.size() * grid.nodes().size();
    }

    /** Works out every row now, on all threads. */
    void fillRows() {
        task.workers()
                .map(
                        rows,
                        chart -> IntStream.range(0, grid.nodes().size())
                                .mapToObj(chart)
                                .toList());
    }

    @Override
    public Circuit circuit() {
        CircuitBuilder builder = new CircuitBuilder(inputRanges.size());
        List<Family> families = IntStream.range(0, lifted.size())
                .mapToObj(chart -> {
                    CircuitBuilder inner = new CircuitBuilder(inputRanges.size());
                    return Family.of(inner.build(paired(inner, taylor(inner, chart), indicator(inner, chart))));
                })
                .toList();
        Discs balls = Discs.balls(lifted.stream().map(TangentAnchor::centre).toList(), charts.radius());
        List<Interval> ranges =
                Arrays.stream(limits()).mapToObj(Interval.ZERO::widen).toList();
        return builder.build(builder.patches(builder.inputs(), new Gate.Support(balls, ranges), families));
    }

    private double[] limits() {
        return MathArrays.scale(Math.pow(OVERSHOOT, charts.domain().dimension()), ceilings);
    }

    /** Projects onto the tangent space, scaled so that the ball falls within the unit cube, and sums the patches there. */
    private List<Affine> taylor(CircuitBuilder builder, int chart) {
        TangentAnchor anchor = lifted.get(chart);
        List<Affine> projection = Arrays.stream(anchor.frame())
                .map(direction -> Affine.dense(direction, -Vectors.dot(direction, anchor.centre())))
                .map(along -> builder.relu(along.times(0.5 / charts.radius()).plus(0.5)))
                .toList();
        return grid.sum(builder, projection, rows.get(chart), limits());
    }

    /**
     * Exactly 1 within the inner radius and exactly 0 outside the ball, since the squared distance errs by at most a
     * quarter of the ramp. One ReLU inside the other gives that 1 with no cancellation.
     */
    private Affine indicator(CircuitBuilder builder, int chart) {
        double ramp = sizing.ramp();
        double[] centre = lifted.get(chart).centre();
        Affine.Sum squaredDistance = new Affine.Sum();
        for (int input = 0; input < centre.length; input++) {
            double farthest = inputRanges.get(input).plus(-centre[input]).magnitude();
            squaredDistance.add(
                    1, builder.square(Affine.of(input).plus(-centre[input]), farthest, ramp / (4.0 * centre.length)));
        }
        Affine outside = builder.relu(squaredDistance
                .add(0.75 * ramp - Math.pow(charts.radius(), 2))
                .toAffine()
                .times(2 / ramp));
        return builder.relu(outside.times(-1).plus(1));
    }

    private List<Affine> paired(CircuitBuilder builder, List<Affine> values, Affine indicator) {
        double error = new SawtoothProduct(sizing.pairingTeeth()).error();
        return IntStream.range(0, values.size())
                .mapToObj(output ->
                        builder.product(values.get(output), ceilings[output], indicator, 1, ceilings[output] * error))
                .toList();
    }

    @Override
    public Map<String, Construction.Part> parts() {
        Map<String, Construction.Part> parts = new LinkedHashMap<>();
        parts.put("chartDetermination", part(inputRanges, (builder, chart) -> List.of(indicator(builder, chart))));
        parts.put("taylorApproximation", part(inputRanges, this::taylor));
        int width = task.outputs() + 1;
        parts.put(
                "pairing",
                part(
                        Collections.nCopies(lifted.size() * width, Interval.UNIT),
                        (builder, chart) -> paired(
                                builder,
                                IntStream.range(chart * width + 1, (chart + 1) * width)
                                        .mapToObj(Affine::of)
                                        .toList(),
                                Affine.of(chart * width))));
        return parts;
    }

    private Construction.Part part(List<Interval> ranges, BiFunction<CircuitBuilder, Integer, List<Affine>> ofChart) {
        CircuitBuilder builder = new CircuitBuilder(ranges.size());
        List<Affine> outputs = new ArrayList<>();
        IntStream.range(0, lifted.size()).forEach(chart -> outputs.addAll(ofChart.apply(builder, chart)));
        return new Construction.Part(builder.build(outputs), ranges);
    }

    @Override
    public Spec details() {
        return Spec.EMPTY
                .with("charts", lifted.size())
                .withAll(sizing.resolution().details())
                .withAll(charts.reach().details());
    }
}
