package dev.epsnet.runtime.internal.eval;

import com.google.common.primitives.Doubles;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Discs;
import dev.epsnet.api.circuit.Lattice;
import dev.epsnet.api.circuit.Regions;
import dev.epsnet.constructions.papers.covering.DiscTree;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;

/** Finds where a gate's patches are open. */
interface PatchSelector {
    /** Adds to the workspace's visits and, if the gate has scores, sets its best ones. */
    void select(double[][] registers, int[] arguments, int count, RegisterWorkspace workspace);

    /** Opens each patch whose score is less than its reach below the best. The scores read that many arguments. */
    static PatchSelector byScore(List<Affine> scores, List<Double> reaches, int inputs) {
        return scores.size() <= ExhaustiveSelector.MAX_PATCHES || inputs == 0
                ? new ExhaustiveSelector(scores, Doubles.toArray(reaches), inputs)
                : new IndexedSelector(scores, Doubles.toArray(reaches), inputs);
    }

    /** Opens the regions that hold a point, at a cost that follows their number and not that of all regions. */
    static PatchSelector byRegion(Regions regions) {
        BiConsumer<double[], IntConsumer> index = regions instanceof Lattice lattice
                ? lattice::forEachHolding
                : DiscTree.of((Discs) regions)::forEachHolding;
        return (registers, arguments, count, workspace) -> {
            double[] point = new double[arguments.length];
            for (int next = 0; next < count; next++) {
                int lane = next;
                readPoint(registers, arguments, lane, point);
                index.accept(point, patch -> workspace.open.add(patch, lane, 0));
            }
        };
    }

    /** Fills the point with the first arguments in one lane. */
    static void readPoint(double[][] registers, int[] arguments, int lane, double[] point) {
        for (int argument = 0; argument < point.length; argument++) {
            point[argument] = registers[arguments[argument]][lane];
        }
    }
}
