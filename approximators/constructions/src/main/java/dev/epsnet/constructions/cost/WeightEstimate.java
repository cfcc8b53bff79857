package dev.epsnet.constructions.cost;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.proof.sawtooth.SawtoothProduct;
import dev.epsnet.proof.sawtooth.SawtoothSquare;

/** Sizes of circuits as ReLU networks, roughly and at once, for a construction to compare its candidates. */
public final class WeightEstimate {
    /** A square's first and last layers, and a neuron to carry its result through about as many layers again. */
    private static final int PER_SQUARE = 6;

    private static final int PER_PRODUCT = 26;
    private static final int PER_TOOTH = 7;
    private static final int PER_CLAMP = 4;
    private static final int PER_PATCH = 25;

    private WeightEstimate() {}

    public static long estimate(Circuit circuit) {
        long weights = 0;
        for (Op op : circuit.ops()) {
            if (op instanceof Affine affine) {
                weights += affine.size();
            } else if (op instanceof Op.Square square) {
                weights += PER_SQUARE
                        + (long) PER_TOOTH * SawtoothSquare.of(square).teeth();
            } else if (op instanceof Op.Product product) {
                weights += PER_PRODUCT
                        + 2L
                                * PER_TOOTH
                                * SawtoothProduct.of(product.tolerance()).teeth();
            } else if (op instanceof Op.Patches patches) {
                weights += (long) PER_PATCH * patches.gate().patches();
            } else {
                weights += op instanceof Op.Clamp ? PER_CLAMP : 1;
            }
            weights += op.bodies().stream().mapToLong(WeightEstimate::estimate).sum();
        }
        return weights;
    }
}
