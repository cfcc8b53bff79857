package dev.epsnet.api;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import java.math.RoundingMode;
import java.util.List;

/**
 * What a fitted model was learned from, and how it did on rows that were held out.
 *
 * @param groups how many groups of rows, each held out as a whole, the rows form
 * @param heldOutGroups how many groups the held-out rows form
 * @param refitted whether the model was then fitted again, with the held-out rows among the rest
 * @param scores one for each output
 */
public record Training(int rows, int groups, int heldOutGroups, boolean refitted, List<Score> scores) {
    /** The probability with which the bounds of a statistical certificate hold. */
    public static final double PROBABILITY = 0.9;

    public Training {
        scores = List.copyOf(scores);
    }

    /**
     * Root-mean-square errors on the held-out rows, in the output's units.
     *
     * @param linear that of a linear model
     * @param neighbours that of nearest neighbours
     * @param constant that of the mean
     * @param misses the size of the model's error at each held-out row, smallest first
     */
    public record Score(double error, double linear, double neighbours, double constant, List<Double> misses) {
        public Score {
            misses = misses.stream().sorted().toList();
        }
    }

    public int heldOutRows() {
        return scores.get(0).misses().size();
    }

    /**
     * For each output, the distance from a prediction within which a new row's value lies with that probability, by
     * conformal prediction.
     *
     * @throws OutOfReachException if too few rows were held out to tell
     */
    public double[] margins(double probability) {
        if (!(probability > 0 && probability < 1)) {
            throw new BadInputException("An interval's probability must be between 0 and 1, as in 0.9, not "
                    + Wording.number(probability) + ".");
        }
        int held = heldOutRows();
        if (rank(probability, held) > held) {
            throw new OutOfReachException(
                    "The " + Wording.count(held) + " held-out rows support a probability of at most "
                            + Wording.number(Wording.rounded(held / (held + 1.0), 4, RoundingMode.FLOOR)) + ".");
        }
        // Rows of one group are not independent, so the allowance for a finite sample is made for the groups.
        int rank = (int) Math.min(held, Math.ceil((double) rank(probability, heldOutGroups) * held / heldOutGroups));
        return scores.stream()
                .mapToDouble(score -> score.misses().get(rank - 1))
                .toArray();
    }

    private static int rank(double probability, int count) {
        return (int) Math.ceil(Math.nextDown(probability * (count + 1)));
    }
}
