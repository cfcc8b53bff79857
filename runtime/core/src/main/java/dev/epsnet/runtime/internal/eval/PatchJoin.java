package dev.epsnet.runtime.internal.eval;

import dev.epsnet.api.circuit.Gate;
import java.util.Arrays;

/** How the values of a point's open patches become one. Each call is for one output, and outputs come in order. */
sealed interface PatchJoin {
    /** Sets the joined values to what they are with no patch open. */
    default void start(int output, double[] joined, int count, RegisterWorkspace workspace) {
        Arrays.fill(joined, 0, count, 0);
    }

    /** Joins in one patch's values, which belong to the workspace's visits from {@code from} to before {@code to}. */
    void add(int output, double[] values, int from, int to, double[] joined, RegisterWorkspace workspace);

    record SumJoin() implements PatchJoin {
        @Override
        public void add(int output, double[] values, int from, int to, double[] joined, RegisterWorkspace workspace) {
            for (int visit = from; visit < to; visit++) {
                joined[workspace.open.lane(visit)] += values[visit - from];
            }
        }
    }

    /** The rule that {@link Gate.Nearest} states. */
    record MaximumJoin(Gate.Nearest gate) implements PatchJoin {
        @Override
        public void start(int output, double[] joined, int count, RegisterWorkspace workspace) {
            Arrays.fill(joined, 0, count, gate.ranges().get(output).low());
        }

        @Override
        public void add(int output, double[] values, int from, int to, double[] joined, RegisterWorkspace workspace) {
            OpenPatches open = workspace.open;
            double perGap = 2 / gate.margin();
            double width = gate.ranges().get(output).width();
            for (int visit = from; visit < to; visit++) {
                int lane = open.lane(visit);
                double closed = open.gap(visit) * perGap - 1;
                double value = values[visit - from];
                joined[lane] = Math.max(joined[lane], closed > 0 ? value - closed * width : value);
            }
        }
    }

    /** Keeps a running mean, weighted by a softmax of the scores. */
    record SoftmaxJoin(double sharpness) implements PatchJoin {
        @Override
        public void start(int output, double[] joined, int count, RegisterWorkspace workspace) {
            PatchJoin.super.start(output, joined, count, workspace);
            Arrays.fill(workspace.totals, 0, count, 0);
        }

        @Override
        public void add(int output, double[] values, int from, int to, double[] joined, RegisterWorkspace workspace) {
            OpenPatches open = workspace.open;
            for (int visit = from; visit < to; visit++) {
                int lane = open.lane(visit);
                double weight = open.gap(visit) == 0 ? 1 : Math.exp(-sharpness * open.gap(visit));
                if (output == 0) {
                    workspace.totals[lane] += weight;
                }
                joined[lane] += weight / workspace.totals[lane] * (values[visit - from] - joined[lane]);
            }
        }
    }
}
