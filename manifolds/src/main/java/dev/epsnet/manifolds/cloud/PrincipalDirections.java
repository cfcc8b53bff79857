package dev.epsnet.manifolds.cloud;

import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/**
 * The orthonormal directions in which points spread, widest first. Each is found by power iteration and then removed
 * from the points, so that no matrix of all coordinates is formed, and a thin direction is as accurate as a wide one.
 */
public final class PrincipalDirections {
    private static final int ROUNDS = 12;

    /** What is left below this fraction of the largest coordinate is rounding noise. */
    private static final double NOISE = 1e-13;

    private final double[][] residuals;
    private final double floor;

    public PrincipalDirections(List<double[]> points) {
        double[] mean = Vectors.mean(points);
        residuals = points.stream()
                .map(point -> MathArrays.ebeSubtract(point, mean))
                .toArray(double[][]::new);
        floor = NOISE
                * NOISE
                * points.stream()
                        .mapToDouble(point -> Vectors.dot(point, point))
                        .max()
                        .orElseThrow();
    }

    /** The next direction, or nothing once the points spread in no other. */
    public Optional<double[]> next() {
        double[] direction = Collections.max(
                Arrays.asList(residuals), Comparator.comparingDouble(residual -> Vectors.dot(residual, residual)));
        if (Vectors.dot(direction, direction) <= floor) {
            return Optional.empty();
        }
        direction = unit(direction);
        for (int round = 0; round < ROUNDS; round++) {
            double[] stretched = new double[direction.length];
            for (double[] residual : residuals) {
                Vectors.addTo(stretched, Vectors.dot(residual, direction), residual);
            }
            direction = unit(stretched);
        }
        for (double[] residual : residuals) {
            Vectors.addTo(residual, -Vectors.dot(residual, direction), direction);
        }
        return Optional.of(direction);
    }

    /** The next directions, up to that many. */
    public List<double[]> next(int count) {
        return Stream.generate(this::next)
                .limit(count)
                .flatMap(Optional::stream)
                .toList();
    }

    private static double[] unit(double[] vector) {
        return MathArrays.scale(1 / MathArrays.safeNorm(vector), vector);
    }
}
