package dev.epsnet.proof.hatgrid;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.norm.ParameterJets;
import dev.epsnet.proof.taylormodel.IntervalJet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A grid on a box, whose variables are scaled to the unit cube. */
public record BoxHatGrid(TargetFunction function, HatGrid grid) {
    /** Whether the network's inputs are the very parameters of the manifold, in order, and perhaps some constants. */
    public static boolean isBox(Manifold manifold) {
        Program coordinates = manifold.pieces().get(0).coordinates();
        int[] varying = varyingInputs(manifold);
        return manifold.pieces().size() == 1
                && manifold.embedding().isEmpty()
                && manifold.thickness() == 0
                && varying.length == manifold.dimension()
                && IntStream.range(0, varying.length)
                        .allMatch(axis -> coordinates
                                .steps()
                                .get(coordinates.resultStep(varying[axis]))
                                .equals(new Step.Input(axis)));
    }

    private static int[] varyingInputs(Manifold manifold) {
        Program coordinates = manifold.pieces().get(0).coordinates();
        return IntStream.range(0, coordinates.resultCount())
                .filter(input -> !(coordinates.steps().get(coordinates.resultStep(input)) instanceof Step.Constant))
                .toArray();
    }

    public List<Interval> box() {
        return function.domain().piece(0).box();
    }

    /** Each variable's place in its range, from 0 to 1, but for the rounding of the map. */
    public List<Affine> scaled() {
        int[] inputs = varyingInputs(function.domain().manifold());
        return IntStream.range(0, box().size())
                .mapToObj(axis -> Affine.of(inputs[axis])
                        .plus(-box().get(axis).low())
                        .times(1 / box().get(axis).width()))
                .toList();
    }

    public Circuit circuit(IntFunction<double[]> rows, double[] limits) {
        CircuitBuilder builder =
                new CircuitBuilder(function.domain().manifold().inputs().size());
        return builder.build(grid.sum(builder, scaled(), rows, limits));
    }

    /** The polynomial of each output at a node, in steps from it. */
    public List<IntervalJet> polynomials(int[] node) {
        ParameterJets jets = new ParameterJets(function);
        List<Interval> steps = jets.steps(0, grid.nodes().steps());
        List<Interval> place = IntStream.range(0, node.length)
                .mapToObj(axis -> steps.get(axis)
                        .times(node[axis])
                        .plus(box().get(axis).low())
                        .intersect(box().get(axis)))
                .toList();
        return jets.outputs(new ParameterCell(0, place), steps, grid.degree());
    }
}
