package dev.epsnet.fit;

import dev.epsnet.manifolds.linalg.CholeskyFactor;
import dev.epsnet.manifolds.linalg.Matrices;
import java.io.Serializable;
import java.util.Arrays;
import org.hipparchus.util.MathArrays;

/**
 * The normal equations of a least-squares fit, whose size does not depend on its rows.
 *
 * @param jitter is added to each diagonal entry, and is above the rounding in it
 */
record NormalEquations(double[][] gram, double[] moments, double[] jitter) implements Serializable {
    private static final double JITTER = 1e-13;

    /** Takes each row's terms, and its value. */
    static NormalEquations of(double[][] rows, double[] values) {
        double[][] gram = Matrices.gram(rows);
        double[] jitter = new double[gram.length];
        Arrays.setAll(jitter, term -> JITTER * gram[term][term]);
        return new NormalEquations(gram, Matrices.combination(values, rows), jitter);
    }

    /** Without some of their rows. */
    NormalEquations less(NormalEquations part) {
        double[][] rest = new double[gram.length][];
        Arrays.setAll(rest, term -> MathArrays.ebeSubtract(gram[term], part.gram[term]));
        return new NormalEquations(rest, MathArrays.ebeSubtract(moments, part.moments), jitter);
    }

    CholeskyFactor factor(double[] penalties) {
        return new CholeskyFactor(gram, MathArrays.ebeAdd(penalties, jitter));
    }
}
