package dev.epsnet.fit;

import dev.epsnet.manifolds.linalg.LeadingEigenpairs;
import dev.epsnet.manifolds.linalg.Matrices;
import java.util.Arrays;
import org.hipparchus.util.MathArrays;

/** A symmetric linear map that lengthens the directions in which the target changes. */
final class GradientStretch {
    private final double everywhere;
    private final double[][] directions;
    private final double[] gains;

    /**
     * The map under which squared lengths follow the gradients' mean outer product.
     *
     * @param power to which that matrix is raised, before it is scaled to a mean eigenvalue of 1
     * @param floor is then added to each eigenvalue, so that no direction is lost
     *
     */
    GradientStretch(double[][] gradients, double power, double floor) {
        LeadingEigenpairs eigenpairs = LeadingEigenpairs.ofRows(gradients, gradients[0].length);
        double[] raised = new double[eigenpairs.size()];
        Arrays.setAll(raised, i -> Math.pow(eigenpairs.value(i), power));
        double mean = Arrays.stream(raised).sum() / gradients[0].length;
        everywhere = Math.sqrt(floor);
        directions = eigenpairs.vectors();
        gains = Arrays.stream(raised)
                .map(value -> Math.sqrt(value / mean + floor) - everywhere)
                .toArray();
    }

    /** The image of each vector. */
    double[][] of(double[][] vectors) {
        double[][] images = Arrays.stream(vectors)
                .map(vector -> MathArrays.scale(everywhere, vector))
                .toArray(double[][]::new);
        if (gains.length > 0 && vectors.length > 0) {
            double[][] along = Matrices.product(directions, Matrices.transposed(vectors));
            Arrays.setAll(along, i -> MathArrays.scale(gains[i], along[i]));
            Matrices.addProduct(images, Matrices.transposed(along), directions);
        }
        return images;
    }
}
