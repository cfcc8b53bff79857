package dev.epsnet.backbones.transformer.narrow;

import dev.epsnet.api.circuit.Affine;

/** The two rows by which a head tells tokens apart. Positions count from 1, and maps are of a token's rows. */
sealed interface TokenAddresses {
    /** The two rows of the token at that position. */
    double[] of(int position);

    /** Zero at that position, and at most minus the depth at any other. The depth is a power of two. */
    Affine gate(int position, double depth);

    /** At least 1 before that position, and at most 0 from it on; or the same after it, if the side is -1. */
    Affine beyond(int position, int side);

    private static Affine map(double first, double second, double constant) {
        double[] weights = new double[NarrowBlockWeights.WIDTH];
        weights[NarrowBlockWeights.ADDRESS] = first;
        weights[NarrowBlockWeights.ADDRESS + 1] = second;
        weights[NarrowBlockWeights.ONE] = constant;
        return Affine.dense(weights, 0);
    }

    /** A position and its square. Every gate is then a whole number times a power of two, and so is exact. */
    record IntegerAddresses() implements TokenAddresses {
        @Override
        public double[] of(int position) {
            return new double[] {position, (double) position * position};
        }

        @Override
        public Affine gate(int position, double depth) {
            return map(2 * depth * position, -depth, -depth * position * position);
        }

        @Override
        public Affine beyond(int position, int side) {
            return map(-side, 0, (double) side * position);
        }
    }

    /** The cosine and sine of an angle up to a quarter turn. Gates grow with the square of the tokens, and so does their rounding. */
    record AngularAddresses(int tokens) implements TokenAddresses {
        private double angle(double position) {
            return position * Math.PI / (2.0 * tokens);
        }

        @Override
        public double[] of(int position) {
            return new double[] {Math.cos(angle(position)), Math.sin(angle(position))};
        }

        @Override
        public Affine gate(int position, double depth) {
            double gain = depth / (2 * Math.pow(Math.sin(angle(0.5)), 2));
            return map(gain * Math.cos(angle(position)), gain * Math.sin(angle(position)), -gain);
        }

        @Override
        public Affine beyond(int position, int side) {
            double gain = 2 * side / Math.sin(angle(0.5));
            double edge = angle(position - side / 2.0);
            return map(gain * Math.sin(edge), -gain * Math.cos(edge), 0);
        }
    }
}
