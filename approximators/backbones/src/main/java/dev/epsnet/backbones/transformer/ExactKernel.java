package dev.epsnet.backbones.transformer;

import dev.epsnet.api.spi.Backbone;

/** The square and the product, which attention computes exactly. */
public enum ExactKernel implements Backbone.Kernel, Backbone.PairKernel {
    INSTANCE;

    @Override
    public double at(double argument) {
        return at(argument, argument);
    }

    @Override
    public double at(double left, double right) {
        return left * right;
    }

    @Override
    public void apply(double[] arguments, double[] results, int count) {
        apply(arguments, arguments, results, count);
    }

    @Override
    public void apply(double[] left, double[] right, double[] results, int count) {
        for (int i = 0; i < count; i++) {
            results[i] = at(left[i], right[i]);
        }
    }
}
