package dev.epsnet.fit;

import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.PrincipalComponents;
import java.util.Arrays;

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
     */
    GradientStretch(double[][] gradients, double power, double floor) {
        PrincipalComponents components = PrincipalComponents.of(gradients, gradients[0].length);
        double[] raised = Arrays.stream(components.squares())
                .map(square -> Math.pow(square, power))
                .toArray();
        double mean = Arrays.stream(raised).sum() / gradients[0].length;
        everywhere = Math.sqrt(floor);
        directions = components.directions();
        gains = Arrays.stream(raised)
                .map(value -> Math.sqrt(value / mean + floor) - everywhere)
                .toArray();
    }

    /** The image of each vector. */
    double[][] of(double[][] vectors) {
        double[][] images = Matrices.scaled(everywhere, vectors);
        if (gains.length > 0 && vectors.length > 0) {
            double[][] along = Matrices.product(directions, Matrices.transposed(vectors));
            Matrices.addProduct(images, Matrices.transposed(Matrices.scaled(i -> gains[i], along)), directions);
        }
        return images;
    }
}
