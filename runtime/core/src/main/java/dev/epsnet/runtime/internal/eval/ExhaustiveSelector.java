package dev.epsnet.runtime.internal.eval;

import com.google.common.primitives.Doubles;
import dev.epsnet.api.circuit.Affine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Selects among few patches, by scoring them all on many points at once. Listing the lanes where a patch is open cannot
 * be a vector loop, so patches are put in teams, and each is tried only where its team's best score is near the top.
 */
final class ExhaustiveSelector implements PatchSelector {
    /** With more, an {@link IndexedSelector} is quicker. */
    static final int MAX_PATCHES = 256;

    /** The scores of this many points stay in the cache until they are compared. */
    private static final int TILE_LANES = 256;

    private final double[] reaches;
    private final int inputs;
    private final int teamSize;
    private final double[] teamReaches;

    /** Its registers are the arguments, each patch's score, each team's best, and the best of all. */
    private final BasicBlock scoring;

    private final int firstTeamBest;
    private final int best;

    ExhaustiveSelector(List<Affine> scores, double[] reaches, int inputs) {
        this.reaches = reaches;
        this.inputs = inputs;
        this.teamSize = (int) Math.ceil(Math.sqrt(reaches.length));
        this.teamReaches = new double[(reaches.length - 1) / teamSize + 1];
        this.firstTeamBest = inputs + reaches.length;
        this.best = firstTeamBest + teamReaches.length;
        List<RegisterStep> steps = new ArrayList<>();
        for (int team = 0; team < teamReaches.length; team++) {
            int first = team * teamSize;
            int teamBest = firstTeamBest + team;
            for (int patch = first; patch < endOf(team); patch++) {
                int score = inputs + patch;
                steps.addAll(new AffineSummation(scores.get(patch), new int[0], score).steps(argument -> argument));
                steps.add(new RegisterStep.MaximumStep(teamBest, patch == first ? score : teamBest, score));
            }
            steps.add(new RegisterStep.MaximumStep(best, team == 0 ? teamBest : best, teamBest));
            teamReaches[team] = Doubles.max(Arrays.copyOfRange(reaches, first, endOf(team)));
        }
        BitSet results = new BitSet();
        results.set(inputs, best + 1);
        this.scoring = new BasicBlock(steps, results);
    }

    private int endOf(int team) {
        return Math.min(reaches.length, (team + 1) * teamSize);
    }

    @Override
    public void select(double[][] registers, int[] arguments, int count, RegisterWorkspace workspace) {
        RegisterWorkspace inner = workspace.nested();
        double[][] board = inner.registers(best + 1);
        int tile = Math.min(TILE_LANES, inner.lanes);
        for (int first = 0; first < count; first += tile) {
            int lanes = Math.min(tile, count - first);
            for (int input = 0; input < inputs; input++) {
                System.arraycopy(registers[arguments[input]], first, board[input], 0, lanes);
            }
            scoring.run(board, RegisterRoutine.NO_ROW, lanes, inner);
            System.arraycopy(board[best], 0, workspace.best, first, lanes);
            for (int team = 0; team < teamReaches.length; team++) {
                int near = VectorLoops.listWithin(
                        board[best], board[firstTeamBest + team], teamReaches[team], lanes, inner.listed);
                for (int patch = team * teamSize; near > 0 && patch < endOf(team); patch++) {
                    workspace.open.addWithin(
                            patch, reaches[patch], board[best], board[inputs + patch], inner.listed, near, first);
                }
            }
        }
    }
}
