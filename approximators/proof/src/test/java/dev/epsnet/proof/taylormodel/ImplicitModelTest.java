package dev.epsnet.proof.taylormodel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.IntervalGradient;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import org.hipparchus.dfp.Dfp;
import org.hipparchus.dfp.DfpField;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The enclosures of roots, against closed forms to forty digits. */
class ImplicitModelTest {
    private static final DfpField FIELD = new DfpField(40);
    private static final TaylorSpace SPACE = TaylorSpace.of(2, 8);

    /** An equation in a and b, both from 1 to 3, whose root is known. */
    @SuppressWarnings("ImmutableEnumChecker") // A program and a closed form hold no state.
    private enum SolvedEquation {
        QUADRATIC(
                "root(y^2 + a*y - b, y, 0, 9)",
                (a, b) -> a.multiply(a).add(b.multiply(4)).sqrt().subtract(a).divide(2)),
        FALLING("root(b/sqrt(y) = a, y, 0, 1e6)", (a, b) -> b.divide(a).pow(2)),
        NOT_MONOTONE("root((y - a)*((y + b)^2 + 0.1), y, -9, 9)", (a, b) -> a),
        KINKED(
                "root(max(y, a*y) = b - 2, y, -b, b)",
                (a, b) -> b.subtract(2).divide(b.getReal() > 2 ? a : FIELD.getOne())),
        NESTED(
                "root(root(exp(z) - y, z, -9, 9)*a - b, y, 0.5, 99)",
                (a, b) -> b.divide(a).exp());

        final Program program;
        final BinaryOperator<Dfp> exact;

        SolvedEquation(String formula, BinaryOperator<Dfp> exact) {
            this.program = Program.of(List.of("a", "b"), List.of(formula));
            this.exact = exact;
        }

        Dfp at(double a, double b) {
            return exact.apply(FIELD.newDfp(a), FIELD.newDfp(b));
        }
    }

    @ParameterizedTest
    @EnumSource
    void valuesSlopesAndModelsHoldTheRoot(SolvedEquation equation) {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 24; trial++) {
            double radius = Math.scalb(1.0, -1 - trial / 2);
            List<Interval> box = random.ints(2, 96, 160)
                    .mapToObj(i -> Interval.of(i / 64.0).widen(radius))
                    .toList();
            List<Interval> trace = equation.program.trace(Arithmetic.INTERVALS, box);
            EnclosedValue value = model(equation.program, box);
            for (int corner = 0; corner < 4; corner++) {
                boolean highA = corner % 2 == 1;
                boolean highB = corner >= 2;
                Dfp root = equation.at(box.get(0).at(highA ? 1 : 0), box.get(1).at(highB ? 1 : 0));
                TaylorModel near = value.model();
                for (int halving = 0; halving < 45; halving++) {
                    near = near.half(0, highA).half(1, highB);
                }
                assertHolds(equation.program.results(trace).get(0), root);
                assertHolds(value.range(), root);
                assertHolds(near.range(), root);
            }
            Dfp chord = equation.at(box.get(0).high(), box.get(1).low())
                    .subtract(equation.at(box.get(0).low(), box.get(1).low()))
                    .divide(2 * radius);
            assertHolds(
                    IntervalGradient.of(equation.program, trace, result -> Interval.ONE)
                            .get(0),
                    chord);
            if (radius < 0.002 && !box.get(1).contains(2)) {
                assertThat(value.model().remainder()).isLessThan(1e-10);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "root(y^2 - a*b, y, -9, 9)",
                "root(y - a*b, y, 0, 3.999)",
                "root((y - a)*(y - a - 1e-9)*(y - a + 1e-9), y, 0, 9)",
                "root((y - a)*((y - 5)^2 + b - 1.9999), y, 0, 9)"
            })
    void aCellWithoutExactlyOneRootThroughoutHasNoModel(String formula) {
        Program program = Program.of(List.of("a", "b"), List.of(formula));
        Interval side = new Interval(1.98, 2);
        assertThat(model(program, List.of(side, side)).model().remainder()).isInfinite();
    }

    private static EnclosedValue model(Program program, List<Interval> box) {
        return program.evaluate(new TaylorArithmetic(SPACE), EnclosedValue.variables(SPACE, box))
                .get(0);
    }

    private static void assertHolds(Interval enclosure, Dfp exact) {
        assertThat(enclosure.isEmpty()).isFalse();
        assertThat(Double.isFinite(enclosure.low()) && exact.lessThan(FIELD.newDfp(enclosure.low())))
                .isFalse();
        assertThat(Double.isFinite(enclosure.high()) && exact.greaterThan(FIELD.newDfp(enclosure.high())))
                .isFalse();
    }
}
