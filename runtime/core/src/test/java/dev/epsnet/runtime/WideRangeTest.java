package dev.epsnet.runtime;

import static dev.epsnet.runtime.ModelFixtures.EPSNET;
import static dev.epsnet.runtime.ModelFixtures.UNIT_SQUARE;
import static dev.epsnet.runtime.ModelFixtures.onUnitInterval;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.proof.ProofPlan;
import dev.epsnet.proof.rewrite.Derivation;
import dev.epsnet.proof.rewrite.Rewrite;
import dev.epsnet.proof.rewrite.RewriteRule;
import dev.epsnet.runtime.internal.model.BuiltModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.dfp.Dfp;
import org.hipparchus.dfp.DfpField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Formulas whose parts span wide ranges, each family aimed at one way of building them. */
class WideRangeTest {
    private static final DfpField FIELD = new DfpField(40);

    /** A formula in x, y and z with two random constants, and its value to forty digits. */
    @SuppressWarnings("ImmutableEnumChecker") // Intervals and these lambdas are immutable.
    private enum FormulaFamily {
        LOGARITHMS(
                "x^3*exp(-%s*y)/(z^2*(x + %s))",
                0.01,
                30,
                true,
                "product",
                (v, a, b) -> v[0].pow(3)
                        .multiply(v[1].multiply(-a).exp())
                        .divide(v[2].pow(2).multiply(v[0].add(b)))),
        LOG_SUM(
                "log(exp(%s*x) + exp(-y) + %s*exp(z))",
                -20,
                20,
                false,
                "logarithm",
                (v, a, b) -> v[0].multiply(a)
                        .exp()
                        .add(v[1].negate().exp())
                        .add(v[2].exp().multiply(b))
                        .log()),
        DIFFERENCE(
                "log(exp(%s*x) + exp(y*z) - %s/4)",
                0,
                5,
                false,
                "logarithm",
                (v, a, b) -> v[0].multiply(a)
                        .exp()
                        .add(v[1].multiply(v[2]).exp())
                        .subtract(b / 4)
                        .log()),
        PERIODS(
                "sin(%s*x*y)*cos(z - %s)",
                -30,
                40,
                false,
                "period",
                (v, a, b) -> v[0].multiply(v[1])
                        .multiply(a)
                        .sin()
                        .multiply(v[2].subtract(b).cos())),
        NORMS(
                "exp(-sqrt(%s*x^2 + (y - z)^2)) + %s*sqrt(x^2 + y^2)",
                -2,
                2,
                false,
                "norm",
                (v, a, b) -> v[0].pow(2)
                        .multiply(a)
                        .add(v[1].subtract(v[2]).pow(2))
                        .sqrt()
                        .negate()
                        .exp()
                        .add(v[0].pow(2).add(v[1].pow(2)).sqrt().multiply(b))),
        FUSED(
                "z*(x + y)/(exp(%s*(x + y)) - 1) + exp(-%s/x)",
                1e-3,
                40,
                false,
                "",
                (v, a, b) -> v[2].multiply(v[0].add(v[1]))
                        .divide(v[0].add(v[1]).multiply(a).exp().subtract(1))
                        .add(v[0].reciprocal().multiply(-b).exp())),
        DEAD_TAIL(
                "exp(-z^2*exp(%s*x) - exp(x*y + %s))",
                0.5,
                6,
                false,
                "",
                (v, a, b) -> exp(v[2].pow(2)
                        .multiply(v[0].multiply(a).exp())
                        .add(v[0].multiply(v[1]).add(b).exp())
                        .negate())),
        STEEP_ROOT(
                "sqrt(abs(x*y - %s))*(z + %s)",
                0,
                3,
                false,
                "",
                (v, a, b) -> v[0].multiply(v[1]).subtract(a).abs().sqrt().multiply(v[2].add(b)));

        private final String pattern;
        private final Interval range;
        private final boolean isRelative;
        private final String rule;

        private final ExactValue exact;

        FormulaFamily(String pattern, double low, double high, boolean isRelative, String rule, ExactValue exact) {
            this.pattern = pattern;
            this.range = new Interval(low, high);
            this.isRelative = isRelative;
            this.rule = rule;
            this.exact = exact;
        }

        private static Dfp exp(Dfp value) {
            return value.toDouble() < -700 ? FIELD.getZero() : value.exp();
        }

        Problem problem(double a, double b, double epsilon) {
            return Problem.on(box(range))
                    .target(pattern.formatted(a, b))
                    .epsilon(new Tolerance(epsilon, isRelative))
                    .construction("compose");
        }
    }

    private interface ExactValue {
        Dfp at(Dfp[] point, double a, double b);
    }

    private static Spec box(Interval range) {
        return Manifolds.box(Stream.of("x", "y", "z")
                .map(name -> Manifolds.range(name, range.low(), range.high()))
                .toList());
    }

    @ParameterizedTest
    @EnumSource
    void noSearchFindsAPointAboveTheBound(FormulaFamily family) {
        SplittableRandom random = new SplittableRandom(family.name().hashCode());
        for (int trial = 0; trial < 3; trial++) {
            double a = random.nextInt(4, 16) / 8.0;
            double b = random.nextInt(4, 16) / 8.0;
            Problem problem = family.problem(
                    a, b, Math.pow(10, -random.nextDouble(3, family == FormulaFamily.STEEP_ROOT ? 4 : 5)));
            Model model = EPSNET.build(problem);
            assertThat(((BuiltModel) model).proof().derivation().toString()).contains(family.rule);
            double[][] worst = climb(model, problem, family.range, random);
            double[][] pushed = Arrays.stream(worst)
                    .map(point -> Arrays.stream(point)
                            .map(x -> x
                                    + (random.nextBoolean() ? 1 : -1)
                                            * model.certificate().distance())
                            .toArray())
                    .toArray(double[][]::new);
            List<double[][]> answers =
                    List.of(model.predict(worst), model.predictLiterally(worst), model.predictLiterally(pushed));
            for (int i = 0; i < worst.length; i++) {
                double truth = family.exact
                        .at(Arrays.stream(worst[i]).mapToObj(FIELD::newDfp).toArray(Dfp[]::new), a, b)
                        .toDouble();
                for (double[][] values : answers) {
                    assertThat(values[i][0])
                            .as("%s at %s", problem.spec(), Arrays.toString(worst[i]))
                            .isCloseTo(
                                    truth,
                                    within(model.certificate().bound() * (family.isRelative ? Math.abs(truth) : 1)));
                }
            }
        }
    }

    private static double[][] climb(Model model, Problem problem, Interval range, SplittableRandom random) {
        Program formula = Program.of(model.inputs(), List.of(problem.formulas().get(Problem.LONE_OUTPUT)));
        ToDoubleFunction<double[]> error = point -> {
            double truth = formula.evaluate(point)[0];
            return Math.abs(model.predict(point)[0] - truth)
                    / problem.tolerances().get(0).unit(truth);
        };
        List<double[]> worst = Stream.generate(
                        () -> random.doubles(3).map(range::at).toArray())
                .limit(6)
                .toList();
        for (double stride = 1; stride > 1e-7; stride /= 4) {
            Map<Double, double[]> tried = new TreeMap<>(Comparator.reverseOrder());
            for (int step = 0; step < 600; step++) {
                double reach = step < worst.size() ? 0 : stride * range.width();
                double[] point = Arrays.stream(worst.get(step % worst.size()))
                        .map(x -> range.clamp(x + reach * random.nextDouble(-1, 1)))
                        .toArray();
                tried.put(error.applyAsDouble(point), point);
            }
            worst = tried.values().stream().limit(6).toList();
        }
        return worst.toArray(double[][]::new);
    }

    @ParameterizedTest
    @EnumSource
    void aRecordThatIsChangedDoesNotVerify(FormulaFamily family) {
        BuiltModel model = (BuiltModel) EPSNET.build(family.problem(1.5, 0.75, 1e-3));
        assertThat(EPSNET.verify(model).certificate()).isEqualTo(model.certificate());
        Derivation honest = Derivation.from(model.proof().derivation());
        List<Derivation> forged = new ArrayList<>();
        for (int place = 0;
                place < honest.ranges().size();
                place += 1 + honest.ranges().size() / 5) {
            List<Interval> ranges = new ArrayList<>(honest.ranges());
            ranges.set(
                    place,
                    new Interval(ranges.get(place).low(), ranges.get(place).at(0.7)));
            forged.add(new Derivation(honest.rounds(), honest.cuts(), ranges));
        }
        if (!honest.rounds().isEmpty()) {
            List<List<Rewrite>> rounds = new ArrayList<>(honest.rounds());
            rounds.set(
                    0,
                    rounds.get(0).stream()
                            .map(rewrite -> rewrite.numbers().isEmpty()
                                    ? new Rewrite(RewriteRule.EVEN, rewrite.site(), List.of())
                                    : new Rewrite(
                                            rewrite.rule(),
                                            rewrite.site(),
                                            rewrite.numbers().stream()
                                                    .map(number -> rewrite.rule() == RewriteRule.PERIOD
                                                            ? number + 1
                                                            : 1 - number)
                                                    .toList()))
                            .toList());
            forged.add(new Derivation(rounds, honest.cuts(), honest.ranges()));
        }
        for (Derivation derivation : forged) {
            assertTheProofRefuses(with(model, model.problem(), derivation.spec()));
        }
        assertTheProofRefuses(with(model, model.problem(), Spec.EMPTY.with("rounds", "none")));
        assertTheProofRefuses(with(model, model.problem().target(family.pattern.formatted(1.5, 0.76)), honest.spec()));
    }

    private static Model with(BuiltModel model, Problem problem, Spec derivation) {
        return new BuiltModel(
                model.contents(),
                problem,
                new ProofPlan(model.proof().method(), derivation),
                model.manifold(),
                model.backbone(),
                model.activation(),
                Workers.SERIAL);
    }

    private static void assertTheProofRefuses(Model model) {
        assertThatThrownBy(() -> EPSNET.verify(model))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageNotContaining("literal network");
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, -3})
    void aRelativeToleranceHoldsOverTwentySixDecades(double factor) {
        Model model = EPSNET.build(onUnitInterval(factor + "*exp(60*x)", 1).epsilon(Tolerance.relative(1e-4)));
        double[][] points = IntStream.rangeClosed(0, 997)
                .mapToObj(i -> new double[] {i / 997.0})
                .toArray(double[][]::new);
        for (double[][] values : List.of(model.predict(points), model.predictLiterally(points))) {
            for (int i = 0; i < points.length; i++) {
                assertThat(values[i][0] / factor / Math.exp(60 * points[i][0]))
                        .isCloseTo(1, within(model.certificate().bound()));
            }
        }
    }

    /** A leaky ReLU is a difference of two neurons, so its sums cancel and their rounding is not relative. */
    @Test
    void soManyDecadesAreRefusedWhereRoundingIsNotRelative() {
        Problem leaky = onUnitInterval("exp(60*x)", 1)
                .epsilon(Tolerance.relative(1e-2))
                .activation("leaky-relu:0.1")
                .construction("compose");
        assertThatThrownBy(() -> EPSNET.build(leaky))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("'exp(60*x)'");
    }

    @Test
    void aRefusalNamesThePartAtFault() {
        Problem problem =
                Problem.on(UNIT_SQUARE).target("1 + asin(x*y)").epsilon(1e-8).construction("compose");
        assertThatThrownBy(() -> EPSNET.build(problem)).hasMessageStartingWith("'x*y' would have to be accurate to");
    }

    @Test
    void aLinearFormOnASphereIsWithinItsLength() {
        String mean = "(" + String.join(" + ", Manifold.numbered(16)) + ")/4";
        Model model = EPSNET.build(Problem.on(Manifolds.sphere(15))
                .target("exp(20*(" + mean + " - 1))")
                .epsilon(1e-6));
        double[] pole = new double[16];
        Arrays.fill(pole, 0.25);
        assertThat(model.predict(pole)[0]).isCloseTo(1, within(1e-6));
    }

    @Test
    void linearTermsDoNotCountAgainstTheLimitOnOperations() {
        List<String> names = Manifold.numbered(5_000);
        Model model = EPSNET.build(Problem.on(Manifolds.box(
                        names.stream().map(name -> Manifolds.range(name, 0, 1)).toList()))
                .target("tanh(" + names.stream().map(name -> "0.0004*" + name).collect(joining(" + ")) + ")")
                .epsilon(1e-6));
        double[] ones = new double[names.size()];
        Arrays.fill(ones, 1);
        assertThat(model.predict(ones)[0]).isCloseTo(Math.tanh(2), within(1e-6));
    }
}
