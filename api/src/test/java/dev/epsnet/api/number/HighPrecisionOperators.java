package dev.epsnet.api.number;

import dev.epsnet.api.formula.Operator;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import org.hipparchus.dfp.Dfp;
import org.hipparchus.dfp.DfpField;

/** The operators in high precision, sharing no code with the intervals or with {@link Math}. */
final class HighPrecisionOperators {
    private static final DfpField FIELD = new DfpField(72);
    private static final MathContext WORKING = new MathContext(72);

    /** More digits than any double has, so that a rounded quotient cannot be taken for one. */
    private static final MathContext LONG = new MathContext(900);

    /** By Machin's formula, with enough digits to reduce the largest double to one turn. */
    static final BigDecimal PI =
            arccot(5).multiply(BigDecimal.valueOf(16)).subtract(arccot(239).multiply(BigDecimal.valueOf(4)));

    private static final BigDecimal ROOT_PI = PI.sqrt(LONG);
    private static final BigDecimal TURN = PI.add(PI);

    /** Past this, an exponential is beyond every double, so all such values lie in the same intervals. */
    private static final Dfp SATURATED = FIELD.newDfp(800);

    private HighPrecisionOperators() {}

    /** A real number that is within {@code doubt} of {@code value}. */
    record ApproximateReal(BigDecimal value, BigDecimal doubt) {
        static ApproximateReal exactly(BigDecimal value) {
            return new ApproximateReal(value, BigDecimal.ZERO);
        }

        static ApproximateReal about(Dfp approximation) {
            BigDecimal value = new BigDecimal(approximation.toString());
            return new ApproximateReal(value, value.abs().scaleByPowerOfTen(-40));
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
    static Optional<ApproximateReal> of(Operator operator, double a, double b) {
        return isDefined(operator, a, b) ? Optional.of(value(operator, a, b)) : Optional.empty();
    }

    private static boolean isDefined(Operator operator, double a, double b) {
        return switch (operator) {
            case DIVIDE -> b != 0;
            case POWER -> a > 0 || (a == 0 ? b >= 0 : b % 1 == 0);
            case ASIN, ACOS -> -1 <= a && a <= 1;
            case LOG, LOG10 -> a > 0;
            case SQRT -> a >= 0;
            case ACOSH -> a >= 1;
            case ATANH -> -1 < a && a < 1;
            case LOG1P -> a > -1;
            default -> true;
        };
    }

    private static ApproximateReal value(Operator operator, double a, double b) {
        BigDecimal left = new BigDecimal(a);
        BigDecimal right = new BigDecimal(b);
        Dfp x = dfp(left);
        return switch (operator) {
            case ADD -> ApproximateReal.exactly(left.add(right));
            case SUBTRACT -> ApproximateReal.exactly(left.subtract(right));
            case MULTIPLY -> ApproximateReal.exactly(left.multiply(right));
            case DIVIDE -> ApproximateReal.exactly(left.divide(right, LONG));
            case NEGATE -> ApproximateReal.exactly(left.negate());
            case ABS -> ApproximateReal.exactly(left.abs());
            case MIN -> ApproximateReal.exactly(left.min(right));
            case MAX -> ApproximateReal.exactly(left.max(right));
            case POWER -> ApproximateReal.about(power(a, b));
            case SQRT -> ApproximateReal.about(dfp(left.sqrt(WORKING)));
            case SIN -> ApproximateReal.about(withinOneTurn(left).sin());
            case COS -> ApproximateReal.about(withinOneTurn(left).cos());
            case TAN -> ApproximateReal.about(withinOneTurn(left).tan());
            case ASIN ->
                ApproximateReal.about(
                        x.divide(x.multiply(x).negate().add(1).sqrt().add(1))
                                .atan()
                                .multiply(2));
            case ACOS ->
                ApproximateReal.about(
                        a == -1
                                ? dfp(PI)
                                : x.negate()
                                        .add(1)
                                        .divide(x.add(1))
                                        .sqrt()
                                        .atan()
                                        .multiply(2));
            case ATAN -> ApproximateReal.about(x.atan());
            case SINH -> ApproximateReal.about(sinh(x));
            case COSH -> ApproximateReal.about(cosh(x));
            case TANH -> ApproximateReal.about(sinh(x).divide(cosh(x)));
            case EXP -> ApproximateReal.about(exp(x));
            case LOG -> ApproximateReal.about(log(x));
            case LOG10 -> ApproximateReal.about(log(x).divide(log(FIELD.newDfp(10))));
            case ASINH ->
                ApproximateReal.about(
                        isTiny(x)
                                ? x
                                : log(x.abs().add(x.square().add(1).sqrt())).copySign(x));
            case ACOSH -> ApproximateReal.about(log(x.add(x.square().subtract(1).sqrt())));
            case ATANH ->
                ApproximateReal.about(
                        isTiny(x) ? x : log(x.add(1).divide(x.negate().add(1))).divide(2));
            case EXPM1 -> ApproximateReal.about(isTiny(x) ? x.add(x.square().divide(2)) : exp(x).subtract(1));
            case LOG1P ->
                ApproximateReal.about(isTiny(x) ? x.subtract(x.square().divide(2)) : log(x.add(1)));
            case CBRT ->
                ApproximateReal.about(a == 0 ? x : exp(log(x.abs()).divide(3)).copySign(x));
            case ERF -> ApproximateReal.about(dfp(erf(left)));
            case ERFC -> ApproximateReal.about(dfp(BigDecimal.ONE.subtract(erf(left))));
        };
    }

    private static boolean isTiny(Dfp x) {
        return x.abs().lessThan(FIELD.newDfp("1e-24"));
    }

    /** By the alternating Maclaurin series, with digits enough for it and for 1 - erf to cancel. Past 28, no double tells. */
    private static BigDecimal erf(BigDecimal x) {
        if (x.abs().doubleValue() > 28) {
            return BigDecimal.ONE.subtract(new BigDecimal("1e-343")).multiply(BigDecimal.valueOf(x.signum()));
        }
        MathContext digits = new MathContext(60 + x.pow(2).intValue());
        BigDecimal factor = x.pow(2, digits).negate();
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal term = x.round(digits);
        for (int n = 0; term.abs().compareTo(x.abs().scaleByPowerOfTen(-50 - digits.getPrecision() / 2)) > 0; n++) {
            sum = sum.add(term.divide(BigDecimal.valueOf(2L * n + 1), digits), digits);
            term = term.multiply(factor).divide(BigDecimal.valueOf(n + 1L), digits);
        }
        return sum.add(sum).divide(ROOT_PI, digits);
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
        return isTiny(x) ? x : exp(x).subtract(exp(x.negate())).divide(2);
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
