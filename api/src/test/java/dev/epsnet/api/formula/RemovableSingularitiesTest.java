package dev.epsnet.api.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.hipparchus.dfp.Dfp;
import org.hipparchus.dfp.DfpField;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RemovableSingularitiesTest {
    private static final DfpField FIELD = new DfpField(100);

    /** The formula as it is written, with digits enough to cancel. Its constants must be doubles. */
    private static final Arithmetic<Dfp> PRECISE = new Arithmetic<>() {
        @Override
        public Dfp constant(Interval enclosure) {
            return FIELD.newDfp(enclosure.middle());
        }

        @Override
        public Dfp apply(Operator operator, Dfp a, Dfp b) {
            return switch (operator) {
                case ADD -> a.add(b);
                case SUBTRACT -> a.subtract(b);
                case MULTIPLY -> a.multiply(b);
                case DIVIDE -> a.divide(b);
                case POWER ->
                    b.rint().equals(b)
                            ? a.pow(b.intValue())
                            : a.log().multiply(b).exp();
                case NEGATE -> a.negate();
                case SIN -> a.sin();
                case COS -> a.cos();
                case TAN -> a.tan();
                case ATAN -> a.atan();
                case EXP -> a.exp();
                case LOG -> a.log();
                case LOG10 -> a.log().divide(FIELD.newDfp(10).log());
                case SQRT -> a.sqrt();
                case ABS -> a.abs();
                default -> throw new IllegalArgumentException(operator.symbol());
            };
        }
    };

    private static Program written(String formula) {
        return Program.of(List.of("x"), List.of(formula));
    }

    private static Interval over(Program program, Interval x) {
        return program.evaluate(Arithmetic.INTERVALS, List.of(x)).get(0);
    }

    private static double precisely(String formula, double x) {
        return written(formula)
                .evaluate(PRECISE, List.of(FIELD.newDfp(x)))
                .get(0)
                .toDouble();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sin(x)/x                       | -10  | 10 | 0    | 1
            1/x*sin(3*x)                   | -1   | 1  | 0    | 3
            sin(2^30*x)/x                  | -1e-8 | 1e-8 | 0 | 1073741824
            x/(exp(x)-1)                   | -5   | 5  | 0    | 1
            (1-cos(x))/x^2                 | -3   | 3  | 0    | 0.5
            6*(sin(x)-x)/x^3               | -3   | 3  | 0    | -1
            3*(tan(x)-atan(x))*x^-3        | -1   | 1  | 0    | 2
            (sin(3*x-1)/(3*x-1))^2         | -3   | 3  | 0.3333333333333333 | 1
            (x^2-1)/(x-1)                  | 0    | 3  | 1    | 2
            (4*x^2-1)/(1-2*x)              | 0    | 3  | 0.5  | -2
            (x^3-x)/(x^2-1)                | -2   | 2  | -1   | -1
            log(x)/(x-1)                   | 0.01 | 5  | 1    | 1
            (3-x)/log(3/x)                 | 1    | 5  | 3    | 3
            (sqrt(1+x)-1)/x                | -1   | 1  | 0    | 0.5
            ((1+x)^2.5-1)/x                | -0.5 | 1  | 0    | 2.5
            (2^x-1)/x                      | -1   | 1  | 0    | 0.6931471805599453
            sin(sqrt(x))/sqrt(x)           | 0    | 4  | 0    | 1
            sin(abs(x))/abs(x)             | -1   | 1  | 0    | 1
            sin(x)/sqrt(x)                 | 0    | 4  | 0    | 0
            6*(sin(x)/x-1)/x^2             | -2   | 2  | 0    | -1
            -x*log(x)-(1-x)*log(1-x)       | 0    | 1  | 1    | 0
            x*log10(x/4)                   | 0    | 1  | 0    | 0
            sqrt(x)*log(x)^2               | 0    | 2  | 0    | 0
            sin(x)*log(x)                  | 0    | 2  | 0    | 0
            x*log(x)/(x-1)                 | 0    | 2  | 1    | 1
            """)
    void itHasTheLimitAndElsewhereTheValueAsWritten(
            String formula, double low, double high, double point, double limit) {
        Interval range = new Interval(low, high);
        Program program =
                RemovableSingularities.remove(written(formula), List.of(range)).orElseThrow();
        assertThat(program.evaluate(point)[0]).isCloseTo(limit, within(1e-14 * (1 + limit * Math.signum(limit))));
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 12; trial++) {
            double x = point + (range.at(random.nextDouble()) - point) * Math.pow(30, -Math.max(0, trial - 4));
            double truth = precisely(formula, x);
            double scale = 1 + Math.abs(truth) + Math.abs(limit);
            assertThat(program.evaluate(x)[0]).as("at %s", x).isCloseTo(truth, within(1e-13 * scale));
            assertThat(over(program, Interval.of(x)).width()).as("at %s", x).isLessThan(1e-12 * scale);
            for (double other : new double[] {x, point, range.at(random.nextDouble())}) {
                Interval enclosure = over(program, Interval.of(x).hull(Interval.of(other)));
                assertThat(enclosure.widen(Math.ulp(truth)).contains(truth))
                        .as("from %s to %s", x, other)
                        .isTrue();
            }
        }
    }

    @Property(seed = "1", tries = 300, shrinking = ShrinkingMode.OFF)
    void aRandomProductKeepsItsValues(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String formula = factor(random, 2) + "*" + factor(random, 1) + "/" + factor(random, 2);
        Interval range = new Interval(random.nextInt(-2, 1), 2);
        Program original = Program.of(List.of("x", "y"), List.of(formula));
        Program program =
                RemovableSingularities.remove(original, List.of(range, range)).orElse(original);
        for (int trial = 0; trial < 10; trial++) {
            List<Interval> point =
                    List.of(Interval.of(range.at(random.nextDouble())), Interval.of(range.at(random.nextDouble())));
            Interval before = original.evaluate(Arithmetic.INTERVALS, point).get(0);
            Interval after = program.evaluate(Arithmetic.INTERVALS, point).get(0);
            assertThat(
                            before.isEmpty()
                                    ? after.isEmpty()
                                    : !before.intersect(after).isEmpty())
                    .as("%s at %s is %s, not %s", formula, point, before, after)
                    .isTrue();
        }
    }

    private static String factor(SplittableRandom random, int depth) {
        List<String> choices = depth == 0
                ? List.of("x", "x", "x", "y", "x-1", "1-x", "x-y", "x*y", "2*x-1", "x/3")
                : List.of(
                        "#", "#*#", "#/#", "-#", "#^2", "#^1.5", "#^0.3", "sin#", "log#", "log10#", "sqrt#", "exp#-1",
                        "1-cos#", "erf#", "abs#");
        return Pattern.compile("#")
                .matcher("(" + choices.get(random.nextInt(choices.size())) + ")")
                .replaceAll(hole -> factor(random, depth - 1));
    }

    /** By Taylor's theorem, on cells that lie at, beside and across the point and the edge of the series. */
    @ParameterizedTest
    @ValueSource(strings = {"sin(x)/x", "(exp(x)-1-x)/x^2", "log(1+x/2)/x", "x*log(x)", "x^2.5*log(x)"})
    void theTaylorCoefficientsGiveTheTrueValueNearby(String formula) {
        Program program = RemovableSingularities.remove(written(formula), List.of(new Interval(0, 10)))
                .orElseThrow();
        for (double centre : new double[] {0, 1e-9, 0.1, 0.24, 0.49, 0.99, 1.99, 3.99, 9}) {
            Interval cell = new Interval(centre, centre + 0.02);
            Interval step = Interval.of(cell.high()).plus(-centre);
            double truth = precisely(formula, cell.high());
            Interval[] terms = SeriesArithmetic.expand(program, Interval.of(centre), 1, 10);
            Interval[] anywhere = SeriesArithmetic.expand(program, cell, 1, 10);
            Interval sum = Interval.ALL;
            for (int degree = 1; degree < terms.length; degree++) {
                sum = anywhere[degree];
                for (int k = degree - 1; k >= 0; k--) {
                    sum = sum.times(step).plus(terms[k]);
                }
                assertThat(sum.widen(Math.ulp(truth)).contains(truth))
                        .as("degree %d at %s", degree, centre)
                        .isTrue();
            }
            if (centre >= 0.1 || formula.contains("/x")) {
                assertThat(sum.width()).as("at %s", centre).isLessThan(1e-8);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sin(x)/x^2",
                "abs(x)/x",
                "sqrt(x^2)/x",
                "max(x, 0)/x",
                "(sin(x) + 1e-300)/x",
                "sin(x + 1e-20)/x",
                "(exp(x) - 1.0000000000000000001)/x",
                "(x*abs(x) + sin(x) - x)/x^2",
                "log(x^2)/x",
                "x/(x*x)*log(1 + x^2)/x^2",
                "(0*x)/(0*x)",
                "max(x, 0)/max(x, 0)"
            })
    void aPoleOrAJumpStays(String formula) {
        Program program = RemovableSingularities.remove(written(formula), List.of(Interval.UNIT))
                .orElse(written(formula));
        assertThat(over(program, Interval.ZERO.widen(1e-9)).isBounded()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqrt(x)/sqrt(x)", "x*log(x)", "x^2*log(x)", "sin(sqrt(x))/sqrt(x)", "x*log(x)/log(x)"})
    void whatHadNoValueGetsNone(String formula) {
        Program program = RemovableSingularities.remove(written(formula), List.of(Interval.UNIT))
                .orElse(written(formula));
        assertThat(program.evaluate(-0.5)[0]).isNaN();
        assertThat(over(program, Interval.of(-0.5)).isEmpty()).isTrue();
    }
}
