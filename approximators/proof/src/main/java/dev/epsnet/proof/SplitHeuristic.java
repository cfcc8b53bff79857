package dev.epsnet.proof;

import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.proof.taylormodel.TaylorModel;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A guess at which side of a cell made a check fail. A wrong guess costs time, never soundness.
 *
 * @param axis the side, if the models show one
 * @param remainder the remainder that was too large, or zero if none was
 */
record SplitHeuristic(OptionalInt axis, double remainder) {
    /** Top terms below this fraction of the remainder cannot be its cause. */
    private static final double TELLING = 1e-3;

    /** The variable that the model's highest terms owe most to, since the next ones are likely to as well. */
    static SplitHeuristic forRemainder(TaylorModel model) {
        double[] shares = shares(model, Math.max(1, model.space().order() - 1));
        return new SplitHeuristic(largest(shares, TELLING * model.remainder()), model.remainder());
    }

    /** The variable with which the models vary most, each measured against its own scale. */
    static SplitHeuristic forVariation(List<TaylorModel> models, ToDoubleFunction<TaylorModel> scale) {
        double[] sum = new double[models.get(0).space().variables()];
        for (TaylorModel model : models) {
            Vectors.addTo(sum, 1 / scale.applyAsDouble(model), shares(model, 1));
        }
        return new SplitHeuristic(largest(sum, 0), 0);
    }

    /** The variable with which models of one scale vary most. Gaps are such, being in units of a patch's size. */
    static SplitHeuristic forVariation(List<TaylorModel> models) {
        return forVariation(models, model -> 1);
    }

    private static double[] shares(TaylorModel model, int leastDegree) {
        return IntStream.range(0, model.space().variables())
                .mapToDouble(axis -> model.variation(axis, leastDegree))
                .toArray();
    }

    private static OptionalInt largest(double[] shares, double least) {
        return IntStream.range(0, shares.length)
                .filter(axis -> shares[axis] > least && Double.isFinite(shares[axis]))
                .reduce((best, axis) -> shares[axis] > shares[best] ? axis : best);
    }
}
