package dev.epsnet.proof.taylormodel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.number.Interval;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.hipparchus.dfp.Dfp;
import org.hipparchus.dfp.DfpField;
import org.junit.jupiter.api.Test;

class TaylorArithmeticTest {
    private static final DfpField FIELD = new DfpField(48);

    /** Each formula is checked where it is defined, on cells from far wider than its features to far narrower. */
    private static final List<FormulaCase> CASES = List.of(
            new FormulaCase("x + y", Dfp::add),
            new FormulaCase("-x - y", (x, y) -> x.negate().subtract(y)),
            new FormulaCase("x*y*x", (x, y) -> x.multiply(y).multiply(x)),
            new FormulaCase("x/y", Dfp::divide),
            new FormulaCase("(x + y)^7", (x, y) -> x.add(y).pow(7)),
            new FormulaCase("(x - y)^-3", (x, y) -> x.subtract(y).pow(-3)),
            new FormulaCase("(x*y)^1.5", (x, y) -> x.multiply(y).sqrt().pow(3)),
            new FormulaCase("x^y", (x, y) -> x.log().multiply(y).exp()),
            new FormulaCase("abs(x - y)", (x, y) -> x.subtract(y).abs()),
            new FormulaCase("min(x, y*y)", (x, y) -> x.lessThan(y.square()) ? x : y.square()),
            new FormulaCase("max(x, y*y)", (x, y) -> x.lessThan(y.square()) ? y.square() : x),
            ofProduct("sin", Dfp::sin),
            ofProduct("cos", Dfp::cos),
            ofProduct("tan", Dfp::tan),
            ofProduct("asin", t -> t.divide(t.square().negate().add(1).sqrt()).atan()),
            ofProduct(
                    "acos",
                    t -> FIELD.getPi()
                            .divide(2)
                            .subtract(
                                    t.divide(t.square().negate().add(1).sqrt()).atan())),
            ofProduct("atan", Dfp::atan),
            ofProduct("sinh", Dfp::sinh),
            ofProduct("cosh", Dfp::cosh),
            ofProduct("tanh", Dfp::tanh),
            ofProduct("exp", Dfp::exp),
            ofProduct("log", Dfp::log),
            ofProduct("log10", t -> t.log().divide(FIELD.newDfp(10).log())),
            ofProduct("sqrt", Dfp::sqrt),
            ofProduct("asinh", t -> t.abs().add(t.square().add(1).sqrt()).log().copySign(t)),
            new FormulaCase("acosh(1 + x*y)", (x, y) -> {
                Dfp t = x.multiply(y).add(1);
                return t.add(t.square().subtract(1).sqrt()).log();
            }),
            ofProduct("atanh", t -> t.add(1).divide(t.negate().add(1)).log().divide(2)),
            ofProduct("expm1", t -> t.exp().subtract(1)),
            ofProduct("log1p", t -> t.add(1).log()),
            ofProduct("cbrt", t -> t.abs().log().divide(3).exp().copySign(t)),
            new FormulaCase("erf(3*sin(x*y))", (x, y) -> erf(x.multiply(y).sin().multiply(3))),
            new FormulaCase(
                    "erfc(3*sin(x*y))",
                    (x, y) -> erf(x.multiply(y).sin().multiply(-3)).add(1)));

    /** By Maclaurin's series, for arguments up to 3. */
    private static Dfp erf(Dfp x) {
        Dfp sum = FIELD.getZero();
        Dfp term = x;
        for (int n = 0; n < 70; n++) {
            sum = sum.add(term.divide(2 * n + 1));
            term = term.multiply(x.square()).divide(n + 1).negate();
        }
        return sum.multiply(2).divide(FIELD.getPi().sqrt());
    }

    private record FormulaCase(String formula, BinaryOperator<Dfp> exact) {
        Program program() {
            return Program.of(List.of("x", "y"), List.of(formula));
        }
    }

    private static FormulaCase ofProduct(String function, UnaryOperator<Dfp> exact) {
        return new FormulaCase(function + "(x*y)", (x, y) -> exact.apply(x.multiply(y)));
    }

    @Test
    void theCasesUseEveryOperator() {
        assertThat(CASES.stream()
                        .flatMap(each -> each.program().steps().stream())
                        .filter(Step.Apply.class::isInstance)
                        .map(step -> ((Step.Apply) step).operator()))
                .contains(Operator.values());
    }

    @Property(seed = "1", tries = 60)
    void aModelHoldsTheTrueValueOnItsCellAndOnEachHalf(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 11) int order) {
        SplittableRandom random = new SplittableRandom(seed);
        for (FormulaCase each : CASES) {
            // Ends on a binary grid make the model's variables exact, so the point of the cube is known exactly.
            double radius = Math.scalb(1.0, -random.nextInt(16));
            double[] centre = {random.nextInt(-64, 128) / 64.0, random.nextInt(-64, 128) / 64.0};
            double[] offset = {random.nextInt(-8, 9) / 8.0, random.nextInt(-8, 9) / 8.0};
            double[] point = {centre[0] + radius * offset[0], centre[1] + radius * offset[1]};
            if (isDefinedAt(each, point)) {
                EnclosedValue value = model(
                        each,
                        order,
                        Interval.of(centre[0]).widen(radius),
                        Interval.of(centre[1]).widen(radius));
                Dfp truth = each.exact().apply(exactly(point[0]), exactly(point[1]));
                assertHolds(value.range(), truth, each);
                assertHolds(shrunkTo(value.model(), offset).range(), truth, each);
            }
        }
    }

    @Test
    void remaindersAreTinyOnASmallCellOfASmoothFunction() {
        for (FormulaCase each : CASES) {
            EnclosedValue value = model(each, 8, new Interval(0.30, 0.31), new Interval(0.70, 0.71));
            assertThat(value.model().remainder()).as(each.formula()).isLessThan(1e-10);
        }
    }

    private static boolean isDefinedAt(FormulaCase each, double[] point) {
        boolean atEdge = point[0] * point[1] == 0 || Math.abs(point[0] * point[1]) == 1;
        return !atEdge
                && Double.isFinite(each.program().evaluate(point)[0])
                && !(each.formula().equals("x^y") && point[0] < 0);
    }

    private static EnclosedValue model(FormulaCase each, int order, Interval x, Interval y) {
        TaylorSpace space = TaylorSpace.of(2, order);
        return each.program()
                .evaluate(new TaylorArithmetic(space), EnclosedValue.variables(space, List.of(x, y)))
                .get(0);
    }

    /** Halves toward a point of the cube until little but the remainder is left. */
    private static TaylorModel shrunkTo(TaylorModel whole, double[] offset) {
        TaylorModel model = whole;
        for (int axis = 0; axis < offset.length; axis++) {
            double position = offset[axis];
            for (int halving = 0; halving < 50; halving++) {
                model = model.half(axis, position > 0);
                position = 2 * position + (position > 0 ? -1 : 1);
            }
        }
        return model;
    }

    private static void assertHolds(Interval range, Dfp truth, FormulaCase each) {
        boolean holds = (range.low() == Double.NEGATIVE_INFINITY || !truth.lessThan(exactly(range.low())))
                && (range.high() == Double.POSITIVE_INFINITY || !truth.greaterThan(exactly(range.high())));
        assertThat(holds && !range.isEmpty() && !truth.isNaN())
                .as("%s = %s in %s", each.formula(), truth, range)
                .isTrue();
    }

    private static Dfp exactly(double value) {
        return FIELD.newDfp(new BigDecimal(value).round(new MathContext(48)).toString());
    }
}
