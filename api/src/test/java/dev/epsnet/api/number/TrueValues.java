package dev.epsnet.api.number;

import dev.epsnet.api.formula.Operator;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import org.hipparchus.dfp.Dfp;
import org.hipparchus.dfp.DfpField;

/** The operators in high precision, sharing no code with the intervals or with {@link Math}. */
final class TrueValues {
    private static final DfpField FIELD = new DfpField(72);
    private static final MathContext WORKING = new MathContext(72);

    /** More digits than any double has, so that a rounded quotient cannot be taken for one. */
    private static final MathContext LONG = new MathContext(900);

    /** By Machin's formula, with enough digits to reduce the largest double to one turn. */
    static final BigDecimal PI =
            arccot(5).multiply(BigDecimal.valueOf(16)).subtract(arccot(239).multiply(BigDecimal.valueOf(4)));

    private static final BigDecimal TURN = PI.add(PI);

    /** Past this, an exponential is beyond every double, so all such values lie in the same intervals. */
    private static final Dfp SATURATED = FIELD.newDfp(800);

    private TrueValues() {}

    /** A real number that is within {@code doubt} of {@code value}. */
    record Real(BigDecimal value, BigDecimal doubt) {
        static Real exactly(BigDecimal value) {
            return new Real(value, BigDecimal.ZERO);
        }

        static Real about(Dfp approximation) {
            BigDecimal value = new BigDecimal(approximation.toString());
            return new Real(value, value.abs().scaleByPowerOfTen(-40));
        }

        boolean isIn(Interval interval) {
            return Double.isFinite(interval.clamp(0))
                    && (Double.isInfinite(interval.low())
                            || new BigDecimal(interval.low()).compareTo(value.add(doubt)) <= 0)
                    && (Double.isInfinite(interval.high())
                            || new BigDecimal(interval.high()).compareTo(value.subtract(doubt)) >= 0);
        }
    }

    /** The operator's value, or nothing where it has none. */
    static Optional<Real> of(Operator operator, double a, double b) {
        return isDefined(operator, a, b) ? Optional.of(value(operator, a, b)) : Optional.empty();
    }

    private static boolean isDefined(Operator operator, double a, double b) {
        return switch (operator) {
            case DIVIDE -> b != 0;
            case POWER -> a > 0 || (a == 0 ? b >= 0 : b % 1 == 0);
            case ASIN, ACOS -> -1 <= a && a <= 1;
            case LOG, LOG10 -> a > 0;
            case SQRT -> a >= 0;
            default -> true;
        };
    }

    private static Real value(Operator operator, double a, double b) {
        BigDecimal left = new BigDecimal(a);
        BigDecimal right = new BigDecimal(b);
        Dfp x = dfp(left);
        return switch (operator) {
            case ADD -> Real.exactly(left.add(right));
            case SUBTRACT -> Real.exactly(left.subtract(right));
            case MULTIPLY -> Real.exactly(left.multiply(right));
            case DIVIDE -> Real.exactly(left.divide(right, LONG));
            case NEGATE -> Real.exactly(left.negate());
            case ABS -> Real.exactly(left.abs());
            case MIN -> Real.exactly(left.min(right));
            case MAX -> Real.exactly(left.max(right));
            case POWER -> Real.about(power(a, b));
            case SQRT -> Real.about(dfp(left.sqrt(WORKING)));
            case SIN -> Real.about(withinOneTurn(left).sin());
            case COS -> Real.about(withinOneTurn(left).cos());
            case TAN -> Real.about(withinOneTurn(left).tan());
            case ASIN ->
                Real.about(x.divide(x.multiply(x).negate().add(1).sqrt().add(1))
                        .atan()
                        .multiply(2));
            case ACOS ->
                Real.about(
                        a == -1
                                ? dfp(PI)
                                : x.negate()
                                        .add(1)
                                        .divide(x.add(1))
                                        .sqrt()
                                        .atan()
                                        .multiply(2));
            case ATAN -> Real.about(x.atan());
            case SINH -> Real.about(sinh(x));
            case COSH -> Real.about(cosh(x));
            case TANH -> Real.about(sinh(x).divide(cosh(x)));
            case EXP -> Real.about(exp(x));
            case LOG -> Real.about(log(x));
            case LOG10 -> Real.about(log(x).divide(log(FIELD.newDfp(10))));
        };
    }

    private static Dfp power(double base, double exponent) {
        if (base == 0) {
            return FIELD.newDfp(exponent == 0 ? 1 : 0);
        }
        Dfp size = exp(log(dfp(new BigDecimal(base).abs())).multiply(dfp(new BigDecimal(exponent))));
        return base < 0 && exponent % 2 != 0 ? size.negate() : size;
    }

    private static Dfp log(Dfp x) {
        return x.equals(FIELD.getOne()) ? FIELD.getZero() : x.log();
    }

    private static Dfp exp(Dfp x) {
        return (x.abs().greaterThan(SATURATED) ? SATURATED.copySign(x) : x).exp();
    }

    private static Dfp sinh(Dfp x) {
        // The difference cancels for a tiny x, whose sinh is x to 48 digits.
        return x.abs().lessThan(FIELD.newDfp("1e-24"))
                ? x
                : exp(x).subtract(exp(x.negate())).divide(2);
    }

    private static Dfp cosh(Dfp x) {
        return exp(x).add(exp(x.negate())).divide(2);
    }

    private static Dfp withinOneTurn(BigDecimal angle) {
        return dfp(angle.subtract(TURN.multiply(angle.divide(TURN, 0, RoundingMode.HALF_EVEN))));
    }

    private static Dfp dfp(BigDecimal value) {
        return value.signum() == 0
                ? FIELD.getZero()
                : FIELD.newDfp(value.round(WORKING).toString());
    }

    private static BigDecimal arccot(int n) {
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal power = BigDecimal.ONE.divide(BigDecimal.valueOf(n), LONG);
        for (int odd = 1; odd < 600; odd += 2) {
            sum = sum.add(power.divide(BigDecimal.valueOf(odd), LONG), LONG);
            power = power.divide(BigDecimal.valueOf((long) -n * n), LONG);
        }
        return sum;
    }
}
