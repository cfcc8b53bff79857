package dev.epsnet.runtime.internal.eval;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.List;

/** Selects among many patches, a point at a time, scoring only those that pass a {@link ScoreSieve}. */
final class IndexedSelector implements PatchSelector {
    private final double[][] weights;
    private final double[] biases;
    private final double[] reaches;
    private final ScoreSieve sieve;

    /** The scores read that many arguments, which is at least one. */
    IndexedSelector(List<Affine> scores, double[] reaches, int inputs) {
        this.weights = scores.stream().map(score -> score.denseWeights(inputs)).toArray(double[][]::new);
        this.biases = scores.stream().mapToDouble(Affine::bias).toArray();
        this.reaches = reaches;
        this.sieve = new ScoreSieve(weights, biases, reaches);
    }

    @Override
    public void select(double[][] registers, int[] arguments, int count, RegisterWorkspace workspace) {
        IndexSearch search = new IndexSearch();
        for (int lane = 0; lane < count; lane++) {
            PatchSelector.readPoint(registers, arguments, lane, search.point);
            search.run(lane, workspace);
        }
    }

    private final class IndexSearch {
        final double[] point = new double[weights[0].length];
        private final ScoreSieve.ScoreBounds bounds = sieve.new ScoreBounds();

        /** The patches that were within reach of the best score so far, and their scores. */
        private int[] candidates = new int[ScoreSieve.GROUP_SIZE];

        private double[] scores = new double[candidates.length];
        private int size;
        private double best;

        void run(int lane, RegisterWorkspace workspace) {
            bounds.moveTo(point);
            best = score(bounds.likeliest());
            size = 0;
            bounds.sift(best, this::consider);
            for (int i = 0; i < size; i++) {
                double gap = best - scores[i];
                if (gap < reaches[candidates[i]]) {
                    workspace.open.add(candidates[i], lane, gap);
                }
            }
            workspace.best[lane] = best;
        }

        private double score(int patch) {
            return Vectors.dot(weights[patch], point) + biases[patch];
        }

        /** Returns the best score so far. */
        private double consider(int patch) {
            if (size == candidates.length) {
                candidates = Arrays.copyOf(candidates, 2 * size);
                scores = Arrays.copyOf(scores, 2 * size);
            }
            double score = score(patch);
            candidates[size] = patch;
            scores[size++] = score;
            best = Math.max(best, score);
            return best;
        }
    }
}
