package dev.epsnet.runtime;

import static dev.epsnet.runtime.Manifolds.range;
import static dev.epsnet.runtime.ModelFixtures.EPSNET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.formula.RampPlan;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.runtime.internal.model.BuiltModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Targets with {@code if}, {@code sign} and {@code atan2}. */
class ConditionsTest {
    private static final Spec LINE = Manifolds.box(range("x", -2, 3));
    private static final Spec SQUARE = Manifolds.box(range("x", -2, 2), range("y", -2, 2));

    private static Model build(Spec manifold, String formula, double epsilon) {
        return EPSNET.build(
                Problem.on(manifold).target(formula).epsilon(epsilon).construction("compose"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"compose", "compact"})
    void aJumpGetsAThinBandBesideTheConstant(String construction, @TempDir Path folder) {
        Problem problem =
                Problem.on(LINE).target("if(x < 0.1, x^2, 5 + log(x))").epsilon(1e-3);
        EPSNET.save(EPSNET.build(problem.construction(construction)), folder.resolve("m"));
        Model model = EPSNET.load(folder.resolve("m"));

        assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
        assertThat(model.certificate().bands())
                .singleElement()
                .asString()
                .startsWith("'x' is below 0.1 by less than 3e-5");
        assertThat(model.inDomain(new double[][] {{0.09996}, {0.099999}, {Math.nextDown(0.1)}, {0.1}, {0.100001}}))
                .containsExactly(true, false, false, true, true);
        assertThat(model.predict(new double[] {0.1})[0]).isCloseTo(5 + Math.log(0.1), within(1e-3));
        assertThat(model.predict(new double[] {0.09996})[0]).isCloseTo(0.01, within(1e-3));
        assertThat(EPSNET.verify(model).certificate().bands())
                .isEqualTo(model.certificate().bands());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if(x > 1, y*ln(x), y*(x - 1))",
                "if(x > y, x, y)",
                "if(abs(x - y) < 1, (x - y)^2/2, abs(x - y) - 0.5)",
                "if(x^2 + y^2 < 1, 1 - x^2 - y^2, 0)",
                "if(x > 1, y*sqrt(x - 1), 0)",
                "if(abs(x) > 1, 1/x, x)",
                "x*sign(x)"
            })
    void regimesThatMeetAreProvedEverywhere(String formula) {
        Certificate certificate = build(SQUARE, formula, 0.02).certificate();
        assertThat(certificate.kind()).isEqualTo(Certificate.Kind.PROVED);
        assertThat(certificate.bands()).isEmpty();
        assertThat(certificate.bound()).isLessThanOrEqualTo(0.02);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aJumpWithinTheToleranceIsCountedInTheBound(boolean relative) {
        Model model =
                EPSNET.build(Problem.on(LINE).target("if(x <= 1, 1, 1.005)").epsilon(new Tolerance(0.01, relative)));
        double error = Math.abs(model.predict(new double[] {Math.nextUp(1.0)})[0] - 1.005) / (relative ? 1.005 : 1);

        assertThat(model.certificate().bands()).isEmpty();
        assertThat(model.certificate().bound()).isBetween(error, 0.01);
        assertThat(model.certificate().bounds().get(0).parts().get("ramps")).isGreaterThan(0.00497);
        assertThat(EPSNET.verify(model).certificate().bound()).isGreaterThan(0.00497);
    }

    @Test
    void aJumpNearOneEndOfAWideRangeKeepsItsBandThin() {
        Model model = EPSNET.build(Problem.on(Manifolds.box(range("Re", 100, 1e7)))
                .target("if(Re < 2300, 64/Re, 0.3164/Re^0.25)")
                .epsilon(Tolerance.relative(1e-3))
                .construction("compose"));

        assertThat(model.inDomain(new double[] {2299})).isTrue();
        assertThat(model.predict(new double[] {2299})[0] * 2299 / 64).isCloseTo(1, within(1e-3));
    }

    @Test
    void theAngleIsLeftOutOnlyAtItsCut() {
        Model model = build(Manifolds.sphere(1), "atan2(x2, x1)", 1e-3);
        double[][] points = {{-1, -1e-9}, {1, -1e-9}, {-1, 1e-9}, {0, -1}, {-0.6, -0.8}, {-0.6, 0.8}};

        assertThat(model.inDomain(points)).containsExactly(false, true, true, true, true, true);
        assertThat(ModelFixtures.worstError(
                        model, List.of(points).subList(1, 6).toArray(double[][]::new), p -> Math.atan2(p[1], p[0])))
                .isLessThan(1e-3);
    }

    @Test
    void samplesHaveTheWrittenValues() {
        Problem problem = Problem.on(SQUARE).target("if(x*y > 0, log(x*y), sign(x)) + atan2(y, x)");
        assertThat(EPSNET.sample(problem, 1, 0).rows().limit(200))
                .allSatisfy(row -> assertThat(row[2])
                        .isCloseTo(
                                (row[0] * row[1] > 0 ? Math.log(row[0] * row[1]) : Math.signum(row[0]))
                                        + Math.atan2(row[1], row[0]),
                                within(1e-13)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"if(x > -1, sqrt(x), 0)", "if(x > -1, log(x), 0)"})
    void aBranchMustHaveAValueWhereItIsTaken(String formula) {
        assertThatThrownBy(() -> build(LINE, formula, 0.1))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("has no finite value");
    }

    @Test
    void aPoleAtTheSwitchIsLeftOutWithItsBand() {
        Model model = build(LINE, "if(x > 0, log(x), 0)", 0.01);
        double[][] points = {{0}, {1e-12}, {1.9e-5}, {3e-5}};

        assertThat(model.inDomain(points)).containsExactly(true, false, false, true);
        assertThat(model.predict(points[3])[0]).isCloseTo(Math.log(3e-5), within(0.01));
    }

    @Test
    void aRootMayBeInABranchAndMayReadACondition() {
        Model model = build(LINE, "if(x > 0, root(t^3 + t - x - if(x < 1, 0, 8), t, -1, 3), 5)", 0.01);
        double[][] values = model.predict(new double[][] {{0}, {0.625}, {2}});

        assertThat(new double[] {values[0][0], values[1][0], values[2][0]})
                .containsExactly(new double[] {5, 0.5, 2}, within(0.01));
    }

    @Test
    void aBranchThatIsNeverTakenNeedsNone() {
        assertThat(build(LINE, "if(x < -5, log(-x - 4), x)", 0.1).predict(new double[] {2})[0])
                .isCloseTo(2, within(0.1));
    }

    @Test
    void verifyRefusesACertificateThatHidesABand() {
        Model model = build(LINE, "sign(x)", 0.01);
        Certificate stated = model.certificate();
        Certificate hiding = new Certificate(stated.kind(), stated.bounds(), stated.distance(), stated.assumptions());

        assertThat(model.inDomain(new double[] {0})).isTrue();
        assertThat(model.predict(new double[] {0})[0]).isCloseTo(0, within(0.01));
        assertThatThrownBy(() -> EPSNET.verify(ModelFixtures.rewritten(model, model.circuit(), hiding)))
                .hasMessageContaining("does not state the bands");
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0.1, 0", "0, 0.005"})
    void verifyRefusesARampThatOutrunsItsBand(double shareOfBand, double allowance) {
        BuiltModel model = (BuiltModel) build(LINE, "if(x <= 1, 0, 1)", 0.01);
        RampPlan.Ramp ramp = model.ramps().ramps().get(0);
        RampPlan forged = new RampPlan(
                List.of(new RampPlan.Ramp(ramp.steepness(), shareOfBand * ramp.band())), List.of(), List.of(allowance));
        Model changed = new BuiltModel(
                model.contents(),
                model.problem(),
                model.proof(),
                forged,
                model.manifold(),
                model.backbone(),
                model.activation(),
                Workers.SERIAL);

        assertThatThrownBy(() -> EPSNET.verify(changed))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("cannot be shown to follow its conditions");
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("epsnet.conditions", 10));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomConditionsKeepTheirBoundsAtAndBesideEachSwitch(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        RandomTarget source = new RandomTarget(random);
        Formula target = source.choice(2);
        Model model = build(SQUARE, target.text(), RandomTarget.EPSILON);
        double[][] points = source.pointsNearSwitches();
        double[][] values = model.predict(points);
        boolean[] covered = model.inDomain(points);

        for (int i = 0; i < points.length; i++) {
            if (covered[i] || model.certificate().bands().isEmpty()) {
                assertThat(covered[i]).isTrue();
                assertThat(values[i][0])
                        .as("%s at %s, %s", target.text(), points[i][0], points[i][1])
                        .isCloseTo(
                                target.at(points[i]), within(model.certificate().bound()));
            }
        }
        assertThat(IntStream.range(0, points.length).filter(i -> covered[i]).count())
                .isGreaterThan(points.length / 4);
        assertThat(model.certificate().bound()).isLessThanOrEqualTo(RandomTarget.EPSILON);
    }

    /** A formula with its value. A condition's is positive where it holds. */
    private record Formula(String text, DoubleBinaryOperator value) {
        double at(double[] point) {
            return value.applyAsDouble(point[0], point[1]);
        }
    }

    /** Its constants and its points are short binary fractions, so that its comparisons are exact in floating point. */
    private static final class RandomTarget {
        static final double EPSILON = 0.02;

        private static final List<Formula> SIDES = List.of(
                new Formula("x", (x, y) -> x),
                new Formula("y", (x, y) -> y),
                new Formula("x + y", (x, y) -> x + y),
                new Formula("abs(x - y)", (x, y) -> Math.abs(x - y)),
                new Formula("x*y", (x, y) -> x * y));

        private final SplittableRandom random;
        private final List<Formula> switches = new ArrayList<>();

        RandomTarget(SplittableRandom random) {
            this.random = random;
        }

        Formula choice(int depth) {
            Formula base = depth > 0 && random.nextInt(3) == 0 ? choice(depth - 1) : SIDES.get(random.nextInt(4));
            Formula test = condition(1);
            Formula excess = switches.get(switches.size() - 1);
            double jump =
                    List.of(0.0, 0.2 * EPSILON, 0.6 * EPSILON, 2 * EPSILON, 1.0).get(random.nextInt(5));
            Formula other = new Formula(
                    "%s + sin(%s) + %s".formatted(base.text(), excess.text(), jump),
                    (x, y) -> base.value().applyAsDouble(x, y)
                            + Math.sin(excess.value().applyAsDouble(x, y))
                            + jump);
            double scale = random.nextBoolean() ? 1 : 3;
            return new Formula(
                    "%s*if(%s, %s, %s)".formatted(scale, test.text(), base.text(), other.text()),
                    (x, y) -> scale
                            * (test.value().applyAsDouble(x, y) > 0 ? base : other)
                                    .value()
                                    .applyAsDouble(x, y));
        }

        private Formula condition(int depth) {
            int kind = depth == 0 ? 0 : random.nextInt(6);
            if (kind < 3) {
                return comparison();
            }
            Formula a = condition(depth - 1);
            if (kind == 3) {
                return new Formula("not " + a.text(), (x, y) -> -a.value().applyAsDouble(x, y));
            }
            Formula b = condition(depth - 1);
            DoubleBinaryOperator join = kind == 4 ? Math::min : Math::max;
            return new Formula(
                    a.text() + (kind == 4 ? " and " : " or ") + b.text(),
                    (x, y) -> join.applyAsDouble(
                            a.value().applyAsDouble(x, y), b.value().applyAsDouble(x, y)));
        }

        private Formula comparison() {
            Formula side = SIDES.get(random.nextInt(SIDES.size()));
            double limit = random.nextInt(1, 6) / 4.0;
            switches.add(new Formula(
                    side.text() + " - " + limit, (x, y) -> side.value().applyAsDouble(x, y) - limit));
            String symbol = List.of("<", "<=", ">", ">=").get(random.nextInt(4));
            return new Formula(side.text() + symbol + limit, (x, y) -> {
                double value = side.value().applyAsDouble(x, y);
                boolean holds = value == limit ? symbol.endsWith("=") : (value < limit) == symbol.startsWith("<");
                return holds ? 1 : -1;
            });
        }

        /** Points of a grid that lie on a switch, and others at all scales beside them. */
        double[][] pointsNearSwitches() {
            List<double[]> points = new ArrayList<>();
            for (double x = -1.75; x < 2; x += 0.25) {
                for (double y = -1.75; y < 2; y += 0.25) {
                    double[] point = {x, y};
                    points.add(point);
                    for (int i = 0; i < 40 && switches.stream().anyMatch(each -> each.at(point) == 0); i++) {
                        double step = Math.scalb(1.0, -random.nextInt(4, 24));
                        points.add(new double[] {x + step * random.nextInt(-2, 3), y + step * random.nextInt(-2, 3)});
                    }
                }
            }
            return points.toArray(double[][]::new);
        }
    }
}
