package dev.epsnet.constructions.papers.bumps;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Discs;
import dev.epsnet.api.circuit.Division;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.constructions.papers.covering.DiscTree;
import dev.epsnet.constructions.papers.covering.TangentAnchor;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldExtent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** The mean of values at anchors, weighted by the anchors' bumps. The division is a geometric series. */
public final class BumpCircuit {
    private final List<TangentAnchor> anchors;
    private final BumpShape shape;
    private final List<Interval> inputRanges;
    private final int mostOpen;

    /** Takes the anchors in the manifold's own coordinates. */
    public BumpCircuit(Manifold manifold, List<TangentAnchor> anchors, BumpShape shape, Workers workers) {
        this.anchors = anchors.stream().map(anchor -> anchor.lifted(manifold)).toList();
        this.shape = shape;
        this.inputRanges = ManifoldExtent.of(new ManifoldDomain(manifold)).paddedInputs();
        List<double[]> centres = anchors.stream().map(TangentAnchor::centre).toList();
        DiscTree nearby = DiscTree.of(Discs.balls(centres, shape.range() + shape.spacing()));
        this.mostOpen = Collections.max(workers.map(centres, centre -> {
            int[] count = {0};
            nearby.forEachHolding(centre, anchor -> count[0]++);
            return count[0];
        }));
    }

    /** No more bumps than this are above zero at one input. */
    public int mostOpen() {
        return mostOpen;
    }

    /** The division by the sum of the bumps, ended at that relative error. */
    public Division division(double truncation) {
        return new Division(new Interval(shape.least() - shape.blur(), mostOpen * (1 + shape.blur())), truncation);
    }

    /**
     * The circuit.
     *
     * @param values each output's value at an anchor
     * @param spans hold those values
     * @param tolerances the error that the division may add to each output, half by its end and half by its products
     */
    public Circuit circuit(IntFunction<double[]> values, List<Interval> spans, double[] tolerances) {
        // Each output is brought to [-1, 1], so that one division serves all.
        double[] scales = spans.stream()
                .mapToDouble(span -> Math.max(span.radius(), 1e-200))
                .toArray();
        double relative = IntStream.range(0, scales.length)
                .mapToDouble(output -> tolerances[output] / scales[output] / 2)
                .reduce(0.1, Math::min);
        Division division = division(relative);
        Family bumps = bumps(spans.size(), anchor -> {
            double[] scaled = values.apply(anchor).clone();
            Arrays.setAll(scaled, output -> (scaled[output] - spans.get(output).middle()) / scales[output]);
            return scaled;
        });
        double most = division.denominators().high();
        List<Interval> ranges = new ArrayList<>(List.of(new Interval(0, most)));
        ranges.addAll(Collections.nCopies(spans.size(), Interval.ZERO.widen(most)));
        Discs supports = new Discs(
                anchors.stream().map(TangentAnchor::centre).toList(),
                shape.swelling() * shape.radius(),
                anchors.stream().map(TangentAnchor::frame).toList(),
                shape.swelling() * shape.width());
        CircuitBuilder builder = new CircuitBuilder(inputRanges.size());
        List<Affine> sums = builder.patches(builder.inputs(), new Gate.Support(supports, ranges), List.of(bumps));
        List<Affine> means = division.quotients(builder, sums.subList(1, sums.size()), sums.get(0), 1, relative);
        return builder.build(IntStream.range(0, scales.length)
                .mapToObj(output -> means.get(output)
                        .times(scales[output])
                        .plus(spans.get(output).middle()))
                .toList());
    }

    /** Each patch gives its bump, and then that times each of its values. */
    private Family bumps(int outputs, IntFunction<double[]> values) {
        int dimension = anchors.get(0).frame().length;
        double tolerance = shape.blur() / (inputRanges.size() + dimension);
        double[] widths = inputRanges.stream().mapToDouble(Interval::width).toArray();
        CircuitBuilder builder = new CircuitBuilder(widths.length);
        List<Affine> offsets = builder.inputs().stream()
                .map(input -> builder.varyingShift(input.times(1 / shape.radius())))
                .toList();
        Affine.Sum height = new Affine.Sum().add(1);
        for (int axis = 0; axis < dimension; axis++) {
            height.add(
                    -1,
                    builder.square(
                            builder.varyingSum(offsets), MathArrays.safeNorm(widths) / shape.width(), tolerance));
        }
        for (int input = 0; input < widths.length; input++) {
            height.add(-1, builder.square(offsets.get(input), widths[input] / shape.radius(), tolerance));
        }
        Affine bump = builder.relu(height.toAffine());
        List<Affine> results = new ArrayList<>(List.of(bump));
        IntStream.range(0, outputs).forEach(output -> results.add(builder.varyingMultiple(bump)));
        return builder.family(results, anchors.size(), anchor -> row(anchors.get(anchor), values.apply(anchor)));
    }

    private double[] row(TangentAnchor anchor, double[] values) {
        List<double[]> parts = new ArrayList<>(List.of(MathArrays.scale(-1 / shape.radius(), anchor.centre())));
        for (double[] direction : anchor.frame()) {
            parts.add(Arrays.copyOf(MathArrays.scale(shape.radius() / shape.width(), direction), direction.length + 1));
        }
        parts.add(values);
        return MathArrays.concatenate(parts.toArray(double[][]::new));
    }
}
