package dev.epsnet.runtime.eval;

import dev.epsnet.api.circuit.Gate;
import java.util.Arrays;

/** How the values of a point's open patches become one. Each call is for one output, and outputs come in order. */
sealed interface Join {
    /** Sets the joined values to what they are with no patch open. */
    default void start(int output, double[] joined, int count, Workspace workspace) {
        Arrays.fill(joined, 0, count, 0);
    }

    /** Joins in one patch's values, which belong to the workspace's visits from {@code from} to before {@code to}. */
    void add(int output, double[] values, int from, int to, double[] joined, Workspace workspace);

    record Sum() implements Join {
        @Override
        public void add(int output, double[] values, int from, int to, double[] joined, Workspace workspace) {
            for (int visit = from; visit < to; visit++) {
                joined[workspace.visits.lane(visit)] += values[visit - from];
            }
        }
    }

    /** The rule that {@link Gate.Nearest} states. */
    record Maximum(Gate.Nearest gate) implements Join {
        @Override
        public void start(int output, double[] joined, int count, Workspace workspace) {
            Arrays.fill(joined, 0, count, gate.ranges().get(output).low());
        }

        @Override
        public void add(int output, double[] values, int from, int to, double[] joined, Workspace workspace) {
            Visits visits = workspace.visits;
            double perGap = 2 / gate.margin();
            double width = gate.ranges().get(output).width();
            for (int visit = from; visit < to; visit++) {
                int lane = visits.lane(visit);
                double closed = visits.gap(visit) * perGap - 1;
                double value = values[visit - from];
                joined[lane] = Math.max(joined[lane], closed > 0 ? value - closed * width : value);
            }
        }
    }

    /** Keeps a running mean, weighted by a softmax of the scores. */
    record Softmax(double sharpness) implements Join {
        @Override
        public void start(int output, double[] joined, int count, Workspace workspace) {
            Join.super.start(output, joined, count, workspace);
            Arrays.fill(workspace.totals, 0, count, 0);
        }

        @Override
        public void add(int output, double[] values, int from, int to, double[] joined, Workspace workspace) {
            Visits visits = workspace.visits;
            for (int visit = from; visit < to; visit++) {
                int lane = visits.lane(visit);
                double weight = visits.gap(visit) == 0 ? 1 : Math.exp(-sharpness * visits.gap(visit));
                if (output == 0) {
                    workspace.totals[lane] += weight;
                }
                joined[lane] += weight / workspace.totals[lane] * (values[visit - from] - joined[lane]);
            }
        }
    }
}
