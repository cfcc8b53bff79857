package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.ProbePoint;
import dev.epsnet.runtime.internal.eval.LiteralEvaluator;
import java.util.List;
import java.util.SplittableRandom;

/** Holds a literal network to the fast evaluator at a few points, for a backbone that does not bound its own errors. */
final class LiteralCheck {
    /** The part of the tolerance by which the two may differ. */
    private static final double SHARE = 0.01;

    private static final PointBudget BUDGET = new PointBudget(20_000_000, 4, 64);

    private LiteralCheck() {}

    /** Refuses a network that is not the function which was searched. */
    static void require(Task task, CandidateNetwork candidate) {
        int count = BUDGET.points(candidate.weights() + 1);
        double[][] points = ProbePoint.spreadInputs(task.manifold(), count, new SplittableRandom(task.seed()));
        double[][] fast = task.realiser().function(candidate.circuit()).apply(points);
        Network network = candidate.lowering().network();
        List<double[]> literal =
                task.workers().map(List.of(points), point -> LiteralEvaluator.evaluate(network, point));
        for (int point = 0; point < fast.length; point++) {
            for (int output = 0; output < task.outputs(); output++) {
                double departure = Math.abs(literal.get(point)[output] - fast[point][output]);
                if (!(departure <= SHARE * task.tolerances().get(output).at(fast[point][output]))) {
                    throw new OutOfReachException("In floating point the network departs from its design by "
                            + Wording.number(departure, 2) + ", which is too much for the tolerance.");
                }
            }
        }
    }
}
