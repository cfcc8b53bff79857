package dev.epsnet.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.DryRun;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Lattice;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.manifolds.linalg.Vectors;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Yarotsky's network, against figures worked out independently and against its theorem. */
class TaylorGridTest {
    private static final Epsnet EPSNET = ModelFixtures.EPSNET;

    private static Problem onCube(int dimension, String functionClass, double epsilon) {
        return Problem.on(Manifolds.box(Manifold.numbered(dimension).stream()
                        .map(name -> Manifolds.range(name, 0, 1))
                        .toList()))
                .construction("taylor-grid")
                .functionClass(functionClass)
                .epsilon(epsilon);
    }

    private static double[][] lattice(int dimension, int steps) {
        Lattice lattice = new Lattice(dimension, steps, Double.POSITIVE_INFINITY);
        return IntStream.range(0, lattice.size())
                .mapToObj(node -> Arrays.stream(lattice.node(node))
                        .mapToDouble(step -> (double) step / steps)
                        .toArray())
                .toArray(double[][]::new);
    }

    private static double detail(Model model, String name) {
        return model.recipe().details().get(name).number();
    }

    @ParameterizedTest
    @CsvSource({
        "1, 2, 1e-3, 16, 6, 2057, 1001, 4.4294e-4",
        "1, 3, 1e-4, 8, 7, 2664, 1001, 4.2934e-5",
        "1, 4, 1e-6, 10, 11, 7469, 1001, 3.7098e-7",
        "2, 2, 1e-2, 10, 5, 27588, 41, 2.9231e-3",
        "2, 3, 1e-3, 7, 7, 44416, 41, 1.0206e-4",
        "3, 3, 1e-2, 5, 6, 243864, 13, 5.4382e-4"
    })
    void matchesTheReferenceValues(
            int dimension, int order, double epsilon, int steps, int teeth, long weights, int checks, double error) {
        Problem problem = onCube(dimension, "sobolev:" + order, epsilon)
                .target("sin(" + String.join(" + ", Manifold.numbered(dimension)) + ")");
        Model model = EPSNET.build(problem);
        assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
        assertThat(List.of(detail(model, "grid"), detail(model, "teeth")))
                .containsExactly((double) steps, (double) teeth);
        assertThat(ModelFixtures.worstError(
                        model,
                        lattice(dimension, checks),
                        x -> Math.sin(Arrays.stream(x).sum())))
                .isCloseTo(error, withinPercentage(0.01));
        assertThat(EPSNET.dryRun(problem, BuildOptions.DEFAULTS).weights())
                .isBetween(model.size().weights(), (long) (1.25 * weights));
    }

    @Test
    void twoTargetsGetTheSameEdges() {
        Model first =
                EPSNET.build(onCube(2, "sobolev:3", 0.05).option("norm", 1).target("sin(x1 + x2)"));
        for (Model other : List.of(
                EPSNET.retarget(first, problem -> problem.target("cos(x1*x2)/4")),
                EPSNET.retarget(first, problem -> problem.target("0")),
                EPSNET.build(onCube(2, "sobolev:3", 0.05).option("norm", 1).target("x1")))) {
            assertThat(edges(other.network())).isEqualTo(edges(first.network()));
            assertThat(other.certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
            assertThat(other.predict(new double[] {0.3, 0.9})[0]).isNotCloseTo(Math.sin(1.2), within(0.5));
        }
    }

    private static List<List<Integer>> edges(Network network) {
        return network.layers().stream()
                .filter(SparseAffine.class::isInstance)
                .map(SparseAffine.class::cast)
                .flatMap(layer -> IntStream.range(0, layer.rows())
                        .mapToObj(row -> IntStream.range(layer.start(row), layer.end(row))
                                .mapToObj(layer::column)
                                .toList()))
                .toList();
    }

    @Test
    void anArchitectureRefusesATargetOutsideItsBall() {
        Model model = EPSNET.build(onCube(1, "sobolev:2", 1e-2).target("sin(x1)"));
        assertThatThrownBy(() -> EPSNET.retarget(model, problem -> problem.target("sin(2*x1)")))
                .hasMessageContainingAll("outside its declared class", "the norm is 1");
        Model searched = EPSNET.build(ModelFixtures.onUnitInterval("sin(x)", 1e-3));
        assertThatThrownBy(() -> EPSNET.retarget(searched, problem -> problem.target("sin(9*x)")))
                .hasMessageContaining("wiring");
    }

    @ParameterizedTest
    @CsvSource({"1, 1.5", "1, 2", "1, 2.5", "1, 3", "1, 4", "2, 1.5", "2, 2.5", "2, 3"})
    void theErrorFallsAtTheOrderOfARidge(int dimension, double order) {
        double[] direction = dimension == 1 ? new double[] {1} : new double[] {0.8, 0.6};
        double offset = 0.6 / Math.sqrt(2);
        String ridge = "max(" + (dimension == 1 ? "x1" : "0.8*x1 + 0.6*x2") + " - " + offset + ", 0)^" + order;
        Problem problem =
                onCube(dimension, "holder:" + order, 100).target(ridge).option("teeth", 26);
        double[][] points = lattice(dimension, dimension == 1 ? 20_011 : 211);
        Map<Integer, Double> errors = new TreeMap<>();
        for (double steps = 8; steps <= (dimension == 1 ? 512 : 48); steps *= 1.19) {
            Model model = EPSNET.build(problem.option("grid", (int) steps));
            double error = ModelFixtures.worstError(
                    model, points, x -> Math.pow(Math.max(0, Vectors.dot(direction, x) - offset), order));
            assertThat(error)
                    .isLessThan(model.certificate().bounds().get(0).parts().get("polynomial"));
            errors.put((int) steps, error);
        }
        assertThat(-ModelFixtures.logSlope(errors)).isCloseTo(order, within(0.2));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            abs(x1 - 0.5)                 | sobolev:2  | auto | d^2 f / dx1^2 has no bound near x1 = 0.5
            sqrt(x1 + x2)                 | sobolev:1  | auto | d f / dx1 has no bound near x1 =
            max(x2 - 0.25, 0)^2.4         | holder:2.5 | auto | d^3 f / dx2^3 grows too fast near
            sin(3*x1)*x2                  | sobolev:2  | 8    | d^2 f / dx1^2 reaches
            sin(20*x1)                    | holder:0.5 | 1    | f has a Hölder quotient of
            """)
    void aTargetOutsideItsClassIsRefused(String target, String functionClass, String norm, String message) {
        assertThatThrownBy(() -> EPSNET.build(
                        onCube(2, functionClass, 0.5).target(target).option("norm", norm)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void codeIsConditionalOnADeclaredNormAndOtherwiseSampled() {
        Problem problem = onCube(2, "sobolev:3", 1e-3).target(x -> Math.sin(x[0] + x[1]));
        Model declared = EPSNET.build(problem.option("norm", 1));
        assertThat(declared.certificate().kind()).isEqualTo(Certificate.Kind.CONDITIONAL);
        assertThat(declared.certificate().assumptions().get(0)).contains("smoothness 3 and norm at most 1");
        Model undeclared = EPSNET.build(problem);
        assertThat(undeclared.certificate().kind()).isEqualTo(Certificate.Kind.SAMPLED);
        for (Model model : List.of(declared, undeclared)) {
            assertThat(ModelFixtures.worstError(model, lattice(2, 97), x -> Math.sin(x[0] + x[1])))
                    .isLessThan(1e-3);
        }
        assertThatThrownBy(() -> EPSNET.build(problem.option("norm", 1).target(x -> Math.abs(x[0] - 0.3) / 2)))
                .hasMessageContaining("an assumption is false");
    }

    @Test
    void aHugeNetworkIsCountedAndNotAttempted() {
        Problem problem = onCube(2, "sobolev:2", 1e-8).target("sin(x1 + x2)");
        DryRun size = EPSNET.dryRun(problem, BuildOptions.DEFAULTS);
        // 10,001² patches of 30 m + 78 weights, with m = 15, but for our own layout.
        assertThat((double) size.weights()).isCloseTo(10_001.0 * 10_001 * 528, withinPercentage(10));
        assertThat(size.exact()).isFalse();
        assertThatThrownBy(() -> EPSNET.build(problem))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining(Wording.count(size.weights()));
    }

    @Property(seed = "1", tries = 25)
    void theProvedBoundHoldsOnAnyBox(@ForAll long seed, @ForAll boolean leaky) {
        SplittableRandom random = new SplittableRandom(seed);
        double low = random.nextDouble(-100, 100);
        double width = Math.pow(10, random.nextDouble(-2, 2));
        double kink = random.nextDouble();
        double order = new double[] {0.7, 1, 1.3, 2, 2.5, 3, 4}[random.nextInt(7)];
        Problem problem = Problem.on(Manifolds.box(Manifolds.range("x", low, low + width)))
                .define("u", "(x - " + low + ")/" + width)
                .target("rough", "abs(u - " + kink + ")^" + order + "*cos(u)")
                .target("smooth", "exp(-u)")
                .epsilon(Math.pow(0.06, order))
                .construction("taylor-grid")
                .functionClass("holder:" + order)
                .activation(leaky ? "leaky-relu:0.3" : "relu");
        Model model = EPSNET.build(problem);
        double[][] points = Stream.concat(Stream.of(lattice(1, 300)), Stream.of(new double[][] {{kink}}))
                .map(u -> new double[] {low + width * u[0]})
                .toArray(double[][]::new);
        double[][] fast = model.predict(points);
        double[][] literal = model.predictLiterally(points);
        for (int i = 0; i < points.length; i++) {
            double u = (points[i][0] - low) / width;
            assertThat(literal[i])
                    .containsExactly(
                            fast[i],
                            within(model.certificate().bounds().get(0).parts().get("rounding")));
            assertThat(fast[i])
                    .containsExactly(
                            new double[] {Math.pow(Math.abs(u - kink), order) * Math.cos(u), Math.exp(-u)},
                            within(model.certificate().bound()
                                    - model.certificate()
                                            .bounds()
                                            .get(0)
                                            .parts()
                                            .get("inputs")));
        }
    }

    @Test
    void aChangedRowOrAMissingToothFailsVerification(@TempDir Path folder) {
        Model built = EPSNET.build(onCube(1, "sobolev:3", 1e-4).target("sin(x1)"));
        EPSNET.save(built, folder.resolve("m.epsnet"));
        Model model = EPSNET.load(folder.resolve("m.epsnet"));
        assertThat(model.circuit()).isEqualTo(built.circuit());
        assertThat(EPSNET.verify(model).certificate()).isEqualTo(built.certificate());
        Op.Patches patches = (Op.Patches) model.circuit().ops().get(0);
        Family family = patches.families().get(0);
        List<Op> blunt = new ArrayList<>(family.body().ops());
        blunt.replaceAll(
                op -> op instanceof Op.Product product ? new Op.Product(product.left(), product.right(), 1e-3) : op);
        List<Family> changed = new ArrayList<>(List.of(new Family(
                new Circuit(1, blunt, family.body().outputs()), family.slots(), family.size(), family::row)));
        for (int place : IntStream.range(0, family.slots().length).toArray()) {
            changed.add(new Family(family.body(), family.slots(), family.size(), patch -> {
                double[] row = family.row(patch);
                row[place] += patch == 5 ? 1e-3 : 0;
                return row;
            }));
        }
        for (Family wrong : changed) {
            Circuit circuit = new Circuit(
                    1,
                    List.of(new Op.Patches(patches.arguments(), patches.gate(), List.of(wrong))),
                    model.circuit().outputs());
            assertThatThrownBy(() -> EPSNET.verify(ModelFixtures.rewritten(model, circuit, model.certificate())))
                    .hasMessageContaining("does not verify");
        }
    }
}
