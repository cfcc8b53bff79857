package dev.epsnet.runtime.internal.eval;

import dev.epsnet.api.spi.Backbone;
import java.util.Arrays;

/** One pass over a few registers, which sets another. It can run on many points, or be compiled for one. */
sealed interface RegisterStep {
    /** The register that it sets. */
    int target();

    /** Runs on the first {@code count} lanes, all of which are in the patch that has this row. */
    void run(double[][] registers, double[] row, int count);

    /** Writes the code that leaves the target's new value on the stack. */
    void compile(StepCompiler code);

    private static double coefficient(double shared, int place, double[] row) {
        return place < 0 ? shared : row[place];
    }

    /** Multiples of a few registers. A weight that has a place is taken from there in the patch's row. */
    record WeightedRegisters(int[] registers, double[] weights, int[] places) {
        /** The JIT does not vectorise a loop with more. */
        static final int MOST = 4;

        double weight(int term, double[] row) {
            return coefficient(weights[term], places[term], row);
        }

        /** Sets the sums to the start plus these terms. Or it {@code adds} them to the sums, if there are four. */
        void sum(double[] sums, boolean adds, double start, double[][] values, double[] row, int count) {
            double p = weight(0, row);
            double[] a = values[registers[0]];
            if (registers.length == 1) {
                VectorLoops.set(sums, start, p, a, count);
                return;
            }
            double q = weight(1, row);
            double[] b = values[registers[1]];
            if (registers.length == 2) {
                VectorLoops.set(sums, start, p, a, q, b, count);
                return;
            }
            double r = weight(2, row);
            double[] c = values[registers[2]];
            if (registers.length == 3) {
                VectorLoops.set(sums, start, p, a, q, b, r, c, count);
            } else if (adds) {
                VectorLoops.add(sums, p, a, q, b, r, c, weight(3, row), values[registers[3]], count);
            } else {
                VectorLoops.set(sums, start, p, a, q, b, r, c, weight(3, row), values[registers[3]], count);
            }
        }

        /** Adds them to the value on the stack. */
        void compile(StepCompiler code) {
            for (int term = 0; term < registers.length; term++) {
                code.coefficient(weights[term], places[term]);
                code.register(registers[term]);
            }
            code.arithmetic("sum", 1 + 2 * registers.length);
        }
    }

    /** Starts a sum. */
    record SumStep(int target, double bias, int biasPlace, WeightedRegisters terms) implements RegisterStep {
        @Override
        public void run(double[][] registers, double[] row, int count) {
            double start = coefficient(bias, biasPlace, row);
            if (terms.registers.length == 0) {
                Arrays.fill(registers[target], 0, count, start);
            } else {
                terms.sum(registers[target], false, start, registers, row, count);
            }
        }

        @Override
        public void compile(StepCompiler code) {
            code.coefficient(bias, biasPlace);
            terms.compile(code);
        }
    }

    /** Adds four more terms to a sum. */
    record AdditionStep(int target, WeightedRegisters terms) implements RegisterStep {
        @Override
        public void run(double[][] registers, double[] row, int count) {
            terms.sum(registers[target], true, 0, registers, row, count);
        }

        @Override
        public void compile(StepCompiler code) {
            code.register(target);
            terms.compile(code);
        }
    }

    record ReluStep(int target, int argument) implements RegisterStep {
        @Override
        public void run(double[][] registers, double[] row, int count) {
            VectorLoops.relu(registers[target], registers[argument], count);
        }

        @Override
        public void compile(StepCompiler code) {
            code.register(argument);
            code.arithmetic("relu", 1);
        }
    }

    record ClampStep(int target, int argument, double low, double high) implements RegisterStep {
        @Override
        public void run(double[][] registers, double[] row, int count) {
            VectorLoops.clamp(registers[target], registers[argument], low, high, count);
        }

        @Override
        public void compile(StepCompiler code) {
            code.register(argument);
            code.number(low);
            code.number(high);
            code.arithmetic("clamp", 3);
        }
    }

    record MaximumStep(int target, int first, int second) implements RegisterStep {
        @Override
        public void run(double[][] registers, double[] row, int count) {
            VectorLoops.max(registers[target], registers[first], registers[second], count);
        }

        @Override
        public void compile(StepCompiler code) {
            code.register(first);
            code.register(second);
            code.arithmetic("max", 2);
        }
    }

    record SquareStep(int target, int argument, Backbone.Kernel kernel) implements RegisterStep {
        @Override
        public void run(double[][] registers, double[] row, int count) {
            kernel.apply(registers[argument], registers[target], count);
        }

        @Override
        public void compile(StepCompiler code) {
            code.kernel(Backbone.Kernel.class, kernel, argument);
        }
    }

    record ProductStep(int target, int left, int right, Backbone.PairKernel kernel) implements RegisterStep {
        @Override
        public void run(double[][] registers, double[] row, int count) {
            kernel.apply(registers[left], registers[right], registers[target], count);
        }

        @Override
        public void compile(StepCompiler code) {
            code.kernel(Backbone.PairKernel.class, kernel, left, right);
        }
    }
}
