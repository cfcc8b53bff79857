package dev.epsnet.testkit;

import static dev.epsnet.runtime.Manifolds.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.epsnet.api.Problem;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.manifolds.geometry.Descent;
import dev.epsnet.manifolds.geometry.Domain;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.runtime.plugin.Catalog;
import dev.epsnet.runtime.plugin.PluginLoader;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.hipparchus.linear.LUDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BuiltInManifoldsTest {
    private static final Epsnet EPSNET = Epsnet.create();
    private static final Catalog CATALOG = new Catalog(PluginLoader.fromClassPath());

    /** A manifold, with a function that is zero exactly on it. */
    record Shape(Spec spec, ToDoubleFunction<double[]> equation) {
        Manifold manifold() {
            return CATALOG.manifold(spec, Map.of()).extension();
        }

        @Override
        public String toString() {
            return spec.toString();
        }
    }

    static List<Shape> shapes() {
        return List.of(
                new Shape(
                        Manifolds.box(range("b", -1, 2), range("a", "0", "pi")),
                        p -> Math.max(
                                0, Math.max(Math.abs(p[0] - 0.5) - 1.5, Math.abs(p[1] - Math.PI / 2) - Math.PI / 2))),
                new Shape(Manifolds.sphere(1), p -> Math.hypot(p[0], p[1]) - 1),
                new Shape(Manifolds.sphere(3, 2.5), p -> MathArrays.safeNorm(p) - 2.5),
                new Shape(Manifolds.torus(2, 0.5), p -> Math.hypot(Math.hypot(p[0], p[1]) - 2, p[2]) - 0.5),
                new Shape(Manifolds.so3(), BuiltInManifoldsTest::departureFromRotation));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void samplesSatisfyTheDefiningEquation(Shape shape) {
        assertThat(points(shape.spec(), 300)).allSatisfy(point -> assertOn(shape, point));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void theNearestPointIsOnTheManifoldAndNoSampleIsNearer(Shape shape) {
        Manifold manifold = shape.manifold();
        List<double[]> samples = points(shape.spec(), 2000);
        // The origin has many nearest points, and must get one of them.
        Stream.concat(anywhere(manifold), Stream.of(new double[manifold.inputs().size()]))
                .forEach(query -> {
                    double[] nearest = manifold.nearestPoint().orElseThrow().apply(query);
                    double distance = MathArrays.distance(query, nearest);
                    assertOn(shape, nearest);
                    assertThat(samples).noneMatch(sample -> MathArrays.distance(query, sample) < distance - 1e-12);
                });
    }

    // A proof visits only the pieces, so a gap between them would go unproved.
    @ParameterizedTest
    @MethodSource("shapes")
    void thePiecesCoverTheManifold(Shape shape) {
        Domain domain = new Domain(shape.manifold());
        Descent descent = new Descent(domain);
        assertThat(anywhere(domain.manifold())
                        .map(domain.manifold().nearestPoint().orElseThrow()))
                .allMatch(point -> domain.cells(32).stream()
                        .map(cell -> domain.coordinates(descent.toward(point, cell.centre(), 1e-10)))
                        .anyMatch(reached -> MathArrays.distance(reached, point) < 1e-9));
    }

    @Test
    void aBoxKeepsItsVariablesInTheOrderWritten() {
        assertThat(shapes().get(0).manifold().inputs()).containsExactly("b", "a");
    }

    @Test
    void aParametricTargetMayUseParametersInputsAndDefinitions() {
        Spec helix = Manifolds.parametric(List.of(range("t", "0", "2*r")), List.of("r*cos(t)", "r*sin(t)", "t"));
        assertThat(rows(Problem.on(helix).define("r", "3").target("t + x1"), 50))
                .allSatisfy(row -> {
                    double t = row[2];
                    assertThat(t).isBetween(0.0, 6.0);
                    assertThat(row)
                            .containsExactly(
                                    new double[] {3 * Math.cos(t), 3 * Math.sin(t), t, t + 3 * Math.cos(t)},
                                    within(1e-14));
                });
    }

    @Test
    void anEmbeddedPointIsTheCosineMatrixTimesTheBasePoint() {
        int ambient = 7;
        Problem base = Problem.on(Manifolds.embedded(Manifolds.sphere(2), ambient))
                .target("a", "x1")
                .target("b", "x2")
                .target("c", "x3");
        assertThat(rows(base, 20)).allSatisfy(row -> {
            for (int j = 0; j < ambient; j++) {
                double expected = 0;
                for (int k = 0; k < 3; k++) {
                    expected += Math.sqrt(2.0 / ambient)
                            * Math.cos(Math.PI * (j + 0.5) * (k + 0.5) / ambient)
                            * row[ambient + k];
                }
                assertThat(row[j]).isCloseTo(expected, within(1e-14));
            }
        });
    }

    static List<Arguments> mistakes() {
        return List.of(
                arguments(Manifolds.ofType("shpere"), "Did you mean 'sphere'?"),
                arguments(Manifolds.ofType("sphere"), "needs the key 'dimension'"),
                arguments(Manifolds.sphere(0), "'manifold.dimension' must be a whole number"),
                arguments(Manifolds.sphere(2, -1), "'manifold.radius' must be positive"),
                arguments(Manifolds.sphere(2).with("raduis", 2), "Did you mean 'radius'?"),
                arguments(Manifolds.torus(1, 1), "'manifold.minor' must be less than 'major'"),
                arguments(Manifolds.box(), "'manifold.variables' must give from 1"),
                arguments(Manifolds.box(range("x", 1, 0)), "'manifold.variables.x' must run from low to high"),
                arguments(
                        Manifolds.embedded(Manifolds.sphere(2), 2), "'manifold.ambient' must be a whole number from 3"),
                arguments(arc("2*pi").with("periodic", List.of("s")), "must be one of the parameters: t"),
                arguments(arc("pi"), "The parameter 't' is declared periodic"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aBadOptionIsNamed(Spec manifold, String complaint) {
        assertThatThrownBy(() -> points(manifold, 1))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(complaint);
    }

    private static Spec arc(String end) {
        return Manifolds.parametric(List.of(range("t", "0", end).periodic()), List.of("cos(t)", "sin(t)"));
    }

    private static void assertOn(Shape shape, double[] point) {
        assertThat(shape.equation().applyAsDouble(point)).isCloseTo(0, within(1e-12));
    }

    private static double departureFromRotation(double[] p) {
        RealMatrix matrix = MatrixUtils.createRealMatrix(
                new double[][] {{p[0], p[1], p[2]}, {p[3], p[4], p[5]}, {p[6], p[7], p[8]}});
        return matrix.multiplyTransposed(matrix)
                        .subtract(MatrixUtils.createRealIdentityMatrix(3))
                        .getFrobeniusNorm()
                + Math.abs(new LUDecomposition(matrix).getDeterminant() - 1);
    }

    private static Stream<double[]> anywhere(Manifold manifold) {
        SplittableRandom random = new SplittableRandom(1);
        return Stream.generate(
                        () -> random.doubles(manifold.inputs().size(), -3, 3).toArray())
                .limit(60);
    }

    private static List<double[]> points(Spec manifold, int count) {
        return rows(Problem.on(manifold).target("0"), count).stream()
                .map(row -> Arrays.copyOf(row, row.length - 1))
                .toList();
    }

    private static List<double[]> rows(Problem problem, int count) {
        return EPSNET.sample(problem, 1, 0).rows().limit(count).toList();
    }
}
