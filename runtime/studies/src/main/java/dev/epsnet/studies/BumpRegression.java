package dev.epsnet.studies;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Discs;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.constructions.papers.bumps.BumpCircuit;
import dev.epsnet.constructions.papers.bumps.BumpShape;
import dev.epsnet.constructions.papers.covering.DiscTree;
import dev.epsnet.constructions.papers.covering.ManifoldCovering;
import dev.epsnet.constructions.papers.covering.TangentAnchor;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.runtime.internal.eval.PartialOpVisitor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * The bumps network with its values learned from labelled samples: each anchor takes the mean of the labels, weighted
 * by its share of the bumps at their samples. This stands in for least squares, and needs no optimiser.
 */
final class BumpRegression {
    private static final int MOST_ANCHORS = 1_000_000;
    /** The error that the network's division may add, as a fraction of the range of its values. */
    private static final double DIVISION = 1e-5;

    private final BumpCircuit net;
    private final Discs supports;
    private final DiscTree tree;

    /** Places anchors so that no point of the manifold is farther than the spacing from one. */
    BumpRegression(ManifoldDomain domain, double spacing, Workers workers) {
        double reach = ProblemVariations.reach(domain);
        BumpShape shape = new BumpShape(reach, domain.manifold().thickness() / reach, spacing, true);
        if (!(shape.range() > 0)) {
            throw new OutOfReachException("So few samples leave the bumps too far apart to fill this tube.");
        }
        List<TangentAnchor> anchors = workers.map(
                ManifoldCovering.of(domain, spacing, MOST_ANCHORS), cell -> TangentAnchor.at(domain, cell.centre()));
        this.net = new BumpCircuit(domain.manifold(), anchors, shape, workers);
        this.supports = circuit(new double[anchors.size()]).ops().stream()
                .flatMap(op -> op.accept(PartialOpVisitor.PATCHES).stream())
                .map(bumps -> (Discs) ((Gate.Support) bumps.gate()).regions())
                .findFirst()
                .orElseThrow();
        this.tree = DiscTree.of(supports);
    }

    int anchors() {
        return supports.size();
    }

    /** The circuit for those samples. An anchor that no sample reaches takes the mean of all labels. */
    Circuit fit(double[][] inputs, double[] labels) {
        double[] sums = new double[anchors()];
        double[] weights = new double[anchors()];
        for (int sample = 0; sample < inputs.length; sample++) {
            double[] input = inputs[sample];
            Map<Integer, Double> bumps = new HashMap<>();
            tree.forEachHolding(input, anchor -> bumps.put(anchor, bump(anchor, input)));
            double total =
                    bumps.values().stream().mapToDouble(Double::doubleValue).sum();
            for (Map.Entry<Integer, Double> bump : bumps.entrySet()) {
                weights[bump.getKey()] += bump.getValue() / total;
                sums[bump.getKey()] += bump.getValue() / total * labels[sample];
            }
        }
        double mean = Arrays.stream(labels).average().orElseThrow();
        return circuit(IntStream.range(0, anchors())
                .mapToDouble(anchor -> weights[anchor] > 0 ? sums[anchor] / weights[anchor] : mean)
                .toArray());
    }

    private double bump(int anchor, double[] input) {
        double[] offset = MathArrays.ebeSubtract(input, supports.centre(anchor));
        double[] along = Matrices.times(supports.directions(anchor), offset);
        return Math.max(
                0,
                1
                        - Vectors.dot(offset, offset) / Math.pow(supports.radius(), 2)
                        - Vectors.dot(along, along) / Math.pow(supports.width(), 2));
    }

    private Circuit circuit(double[] values) {
        var extremes = Arrays.stream(values).summaryStatistics();
        Interval span = extremes.getMin() < extremes.getMax()
                ? new Interval(extremes.getMin(), extremes.getMax())
                : Interval.of(extremes.getMin()).widen(1);
        return net.circuit(
                anchor -> new double[] {values[anchor]}, List.of(span), new double[] {DIVISION * span.width()});
    }
}
