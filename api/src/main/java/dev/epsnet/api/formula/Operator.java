package dev.epsnet.api.formula;

import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** An operation of the formula language, with its meaning on numbers and on intervals. */
public enum Operator {
    ADD("+", 2),
    SUBTRACT("-", 2),
    MULTIPLY("*", 2),
    DIVIDE("/", 2),
    POWER("^", 2),
    NEGATE("-", 1),
    SIN("sin", 1),
    COS("cos", 1),
    TAN("tan", 1),
    ASIN("asin", 1),
    ACOS("acos", 1),
    ATAN("atan", 1),
    SINH("sinh", 1),
    COSH("cosh", 1),
    TANH("tanh", 1),
    EXP("exp", 1),
    LOG("log", 1),
    LOG10("log10", 1),
    SQRT("sqrt", 1),
    ABS("abs", 1),
    MIN("min", 2),
    MAX("max", 2);

    private static final Map<String, Operator> FUNCTIONS = Collections.unmodifiableMap(Arrays.stream(values())
            .filter(operator -> Character.isLetter(operator.symbol.charAt(0)))
            .collect(Collectors.toMap(Operator::symbol, operator -> operator, (a, b) -> a, LinkedHashMap::new)));

    private final String symbol;
    private final int operands;

    Operator(String symbol, int operands) {
        this.symbol = symbol;
        this.operands = operands;
    }

    /** The operators that are written as calls, by name. */
    public static Map<String, Operator> functions() {
        return FUNCTIONS;
    }

    public String symbol() {
        return symbol;
    }

    public boolean isUnary() {
        return operands == 1;
    }

    /** The value in floating point. A unary operator ignores {@code b}. */
    public double apply(double a, double b) {
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case POWER -> Math.pow(a, b);
            case NEGATE -> -a;
            case SIN -> Math.sin(a);
            case COS -> Math.cos(a);
            case TAN -> Math.tan(a);
            case ASIN -> Math.asin(a);
            case ACOS -> Math.acos(a);
            case ATAN -> Math.atan(a);
            case SINH -> Math.sinh(a);
            case COSH -> Math.cosh(a);
            case TANH -> Math.tanh(a);
            case EXP -> Math.exp(a);
            case LOG -> Math.log(a);
            case LOG10 -> Math.log10(a);
            case SQRT -> Math.sqrt(a);
            case ABS -> Math.abs(a);
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
        };
    }

    /** An enclosure of the exact values. A unary operator ignores {@code b}. */
    public Interval apply(Interval a, Interval b) {
        return switch (this) {
            case ADD -> a.plus(b);
            case SUBTRACT -> a.minus(b);
            case MULTIPLY -> a.times(b);
            case DIVIDE -> a.dividedBy(b);
            case POWER -> Elementary.pow(a, b);
            case NEGATE -> a.negate();
            case SIN -> Elementary.sin(a);
            case COS -> Elementary.cos(a);
            case TAN -> Elementary.tan(a);
            case ASIN -> Elementary.asin(a);
            case ACOS -> Elementary.acos(a);
            case ATAN -> Elementary.atan(a);
            case SINH -> Elementary.sinh(a);
            case COSH -> Elementary.cosh(a);
            case TANH -> Elementary.tanh(a);
            case EXP -> Elementary.exp(a);
            case LOG -> Elementary.log(a);
            case LOG10 -> Elementary.log10(a);
            case SQRT -> a.sqrt();
            case ABS -> a.abs();
            case MIN -> a.min(b);
            case MAX -> a.max(b);
        };
    }

    /**
     * Holds the derivative in the left operand at all members of both, and at a kink those on either side. It is
     * unbounded where the operator may be infinitely steep.
     */
    public Interval slopeInLeft(Interval a, Interval b) {
        return switch (this) {
            case ADD, SUBTRACT -> Interval.ONE;
            case MULTIPLY -> b;
            case DIVIDE -> b.pow(-1);
            case POWER -> b.equals(Interval.ZERO) ? b : b.times(Elementary.pow(a, b.plus(-1)));
            case NEGATE -> Interval.of(-1);
            case SIN -> Elementary.cos(a);
            case COS -> Elementary.sin(a).negate();
            case TAN -> Elementary.tan(a).square().plus(1);
            case ASIN -> Interval.ONE.minus(a.square()).sqrt().pow(-1);
            case ACOS -> ASIN.slopeInLeft(a, b).negate();
            case ATAN -> a.square().plus(1).pow(-1);
            case SINH -> Elementary.cosh(a);
            case COSH -> Elementary.sinh(a);
            case TANH -> Elementary.cosh(a).pow(-2);
            case EXP -> Elementary.exp(a);
            case LOG -> a.pow(-1);
            case LOG10 -> a.times(Elementary.log(Interval.of(10))).pow(-1);
            case SQRT -> a.sqrt().times(2).pow(-1);
            case ABS -> new Interval(a.low() > 0 ? 1 : -1, a.high() < 0 ? -1 : 1);
            case MIN -> MAX.slopeInLeft(b, a);
            case MAX -> new Interval(a.low() > b.high() ? 1 : 0, a.high() < b.low() ? 0 : 1);
        };
    }

    /** The same in the right operand, which is zero for a unary operator. */
    public Interval slopeInRight(Interval a, Interval b) {
        return switch (this) {
            case ADD, MULTIPLY, MIN, MAX -> slopeInLeft(b, a);
            case SUBTRACT -> Interval.of(-1);
            case DIVIDE -> a.times(b.pow(-2)).negate();
            case POWER -> Elementary.pow(a, b).times(Elementary.log(a));
            default -> Interval.ZERO;
        };
    }

    /** Holds every left operand at which the operator is defined for some right one in {@code b}. */
    public Interval domain(Interval b) {
        return switch (this) {
            case SQRT, LOG, LOG10 -> Interval.NON_NEGATIVE;
            case ASIN, ACOS -> Interval.UNIT;
            case POWER -> Math.ceil(b.low()) <= b.high() ? Interval.ALL : Interval.NON_NEGATIVE;
            default -> Interval.ALL;
        };
    }

    /** Whether the operator is defined, and finite, for all members of the operands. */
    public boolean isDefinedOn(Interval a, Interval b) {
        return switch (this) {
            case DIVIDE -> b.mignitude() > 0;
            case POWER ->
                b.isInteger() ? b.low() >= 0 || a.mignitude() > 0 : a.low() > 0 || (a.low() == 0 && b.low() > 0);
            case TAN -> Elementary.tan(a).isBounded();
            case ASIN, ACOS -> Interval.UNIT.contains(a);
            case LOG, LOG10 -> a.low() > 0;
            case SQRT -> a.low() >= 0;
            default -> true;
        };
    }
}
