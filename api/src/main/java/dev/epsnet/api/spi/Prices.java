package dev.epsnet.api.spi;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;

/**
 * About how many weights a backbone spends on each part of a circuit. Constructions compare their candidates by these
 * prices, which is far quicker than laying each one out. No certificate depends on them.
 *
 * @param roughSquare a square with no teeth, which on [-1, 1] may be off by 1/8
 * @param roughProduct a product with no teeth, which may be off by 1/4
 * @param tooth what a square adds to quarter its error, and a product adds twice. It is 0 where they are exact
 * @param patch what a gate adds for each of its patches
 * @param varyingCoefficient a coefficient that differs among the patches of a family, where a fixed one costs 1
 */
public record Prices(
        int relu, int clamp, int roughSquare, int roughProduct, int tooth, int patch, int varyingCoefficient) {
    /** Those of {@code deep-relu}, whose squares are sawtooths. A varying coefficient joins two pairs of neurons. */
    public static final Prices SAWTOOTH = new Prices(1, 4, 6, 26, 7, 25, 4);

    /** More teeth would change a result by less than its rounding in float64. */
    private static final int MOST_TEETH = 27;

    /** The weights of a square on [-1, 1], to within the tolerance. */
    public long square(double tolerance) {
        return roughSquare + tooth * teeth(1.0 / 8, tolerance);
    }

    /** The same, averaged over nearby tolerances, so that it changes smoothly with the tolerance. */
    public double meanSquare(double tolerance) {
        return roughSquare + tooth * Math.max(0, 0.5 + Math.log(1.0 / 8 / tolerance) / Math.log(4));
    }

    /** The weights of a product of two values in [-1, 1], to within the tolerance. */
    public long product(double tolerance) {
        return roughProduct + 2 * teeth(1.0 / 4, tolerance) * tooth;
    }

    /** The weights of a gate over that many patches, without the patches' own. */
    public long gate(int patches) {
        return (long) patch * patches;
    }

    /** The weights of a whole circuit. It asks for no patch's row, and takes every coefficient to be fixed. */
    public long circuit(Circuit circuit) {
        Op.Visitor<Long> pricing = new OperationPricing(this);
        return circuit.ops().stream().mapToLong(op -> op.accept(pricing)).sum();
    }

    private static long teeth(double roughError, double tolerance) {
        int teeth = 0;
        for (double error = roughError; error > tolerance && teeth < MOST_TEETH; error /= 4) {
            teeth++;
        }
        return teeth;
    }

    private record OperationPricing(Prices prices) implements Op.Visitor<Long> {
        @Override
        public Long affine(Affine op) {
            return (long) op.size();
        }

        @Override
        public Long relu(Op.Relu op) {
            return (long) prices.relu;
        }

        @Override
        public Long clamp(Op.Clamp op) {
            return (long) prices.clamp;
        }

        @Override
        public Long square(Op.Square op) {
            return prices.square(op.tolerance() / (op.range() * op.range()));
        }

        @Override
        public Long product(Op.Product op) {
            return prices.product(op.tolerance());
        }

        @Override
        public Long block(Op.Block op) {
            return prices.circuit(op.body());
        }

        @Override
        public Long patches(Op.Patches op) {
            return prices.gate(op.gate().patches())
                    + op.families().stream()
                            .mapToLong(family -> family.size() * prices.circuit(family.body()))
                            .sum();
        }
    }
}
