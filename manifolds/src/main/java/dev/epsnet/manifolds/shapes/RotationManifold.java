package dev.epsnet.manifolds.shapes;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.spi.Provider;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.LUDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.SingularValueDecomposition;
import org.hipparchus.util.MathArrays;

/**
 * The rotations of space, as matrices listed by rows. Each piece is a face of the cube of quaternions; four suffice,
 * since opposite quaternions give one rotation.
 */
record RotationManifold(List<Piece> pieces) implements Manifold {
    static final Provider<Manifold> PROVIDER =
            new Provider<>("so3", "rotation matrices, listed by rows", List.of(), settings -> create());

    private static final List<String> MATRIX = List.of(
            "1 - s*(y^2 + z^2)",
            "s*(x*y - z*w)",
            "s*(x*z + y*w)",
            "s*(x*y + z*w)",
            "1 - s*(x^2 + z^2)",
            "s*(y*z - x*w)",
            "s*(x*z - y*w)",
            "s*(y*z + x*w)",
            "1 - s*(x^2 + y^2)");

    private static RotationManifold create() {
        List<Piece> faces = new ArrayList<>();
        for (int axis = 0; axis < 4; axis++) {
            List<String> free = new ArrayList<>(List.of("w", "x", "y", "z"));
            String fixed = free.remove(axis);
            faces.add(ShapeSupport.piece(
                    ShapeSupport.face(free), Map.of(fixed, "1", "s", "2/(w^2 + x^2 + y^2 + z^2)"), MATRIX));
        }
        return new RotationManifold(List.copyOf(faces));
    }

    @Override
    public Optional<UnaryOperator<double[]>> nearestPoint() {
        return Optional.of(RotationManifold::nearest);
    }

    /** The orthogonal factor of the matrix, with its weakest direction reversed if it would be a reflection. */
    private static double[] nearest(double[] point) {
        double[][] rows = new double[3][];
        Arrays.setAll(rows, i -> Arrays.copyOfRange(point, 3 * i, 3 * i + 3));
        SingularValueDecomposition factors = new SingularValueDecomposition(new Array2DRowRealMatrix(rows, false));
        double sign = Math.signum(new LUDecomposition(factors.getU().multiply(factors.getVT())).getDeterminant());
        RealMatrix rotation = factors.getU()
                .multiply(MatrixUtils.createRealDiagonalMatrix(new double[] {1, 1, sign}))
                .multiply(factors.getVT());
        return MathArrays.concatenate(rotation.getData());
    }

    @Override
    public OptionalDouble enclosingRadius() {
        return OptionalDouble.of(Math.nextUp(Math.sqrt(3)));
    }

    @Override
    public OptionalDouble reach() {
        return OptionalDouble.of(Math.sqrt(2));
    }
}
