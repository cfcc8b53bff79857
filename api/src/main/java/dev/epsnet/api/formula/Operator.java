package dev.epsnet.api.formula;

import static dev.epsnet.api.formula.SmoothFunction.monotone;
import static dev.epsnet.api.formula.TaylorCoefficients.arc;
import static dev.epsnet.api.formula.TaylorCoefficients.cycle;
import static dev.epsnet.api.formula.TaylorCoefficients.gaussian;
import static dev.epsnet.api.formula.TaylorCoefficients.logarithm;
import static dev.epsnet.api.formula.TaylorCoefficients.power;
import static dev.epsnet.api.formula.TaylorCoefficients.tangent;
import static dev.epsnet.api.number.Elementary.ULPS_ALLOWED;
import static dev.epsnet.api.number.Interval.ALL;
import static dev.epsnet.api.number.Interval.NON_NEGATIVE;
import static dev.epsnet.api.number.Interval.ONE;
import static dev.epsnet.api.number.Interval.UNIT;
import static dev.epsnet.api.number.SpecialFunctions.ERFC_ULPS;
import static dev.epsnet.api.number.SpecialFunctions.ERF_ULPS;
import static dev.epsnet.api.number.SpecialFunctions.INVERSE_HYPERBOLIC_ULPS;

import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.SpecialFunctions;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An operation of the formula language, with its meaning on numbers and on intervals. A smooth function of one argument is defined wholly by its entry here. */
public enum Operator {
    ADD("+", 2),
    SUBTRACT("-", 2),
    MULTIPLY("*", 2),
    DIVIDE("/", 2),
    POWER("^", 2),
    NEGATE("-", 1),
    SIN(
            "sin",
            SmoothFunction.of(Math::sin, Elementary::sin, Elementary::cos, cycle(Elementary::cos, -1))
                    .wholeDerivativesAt(0)),
    COS(
            "cos",
            SmoothFunction.of(
                            Math::cos,
                            Elementary::cos,
                            x -> Elementary.sin(x).negate(),
                            cycle(x -> Elementary.sin(x).negate(), -1))
                    .wholeDerivativesAt(0)),
    TAN(
            "tan",
            SmoothFunction.of(
                            Math::tan,
                            Elementary::tan,
                            x -> Elementary.tan(x).square().plus(1),
                            tangent(1))
                    .definedOn(ALL, x -> Elementary.tan(x).isBounded())
                    .wholeDerivativesAt(0)),
    ASIN(
            "asin",
            SmoothFunction.of(
                            Math::asin,
                            Elementary::asin,
                            x -> ONE.minus(x.square()).sqrt().pow(-1),
                            arc(1, -1, -0.5, 1))
                    .definedOn(UNIT)
                    .wholeDerivativesAt(0)),
    ACOS(
            "acos",
            SmoothFunction.of(
                            Math::acos,
                            Elementary::acos,
                            x -> ASIN.slopeInLeft(x, x).negate(),
                            arc(1, -1, -0.5, -1))
                    .definedOn(UNIT)),
    ATAN(
            "atan",
            SmoothFunction.of(
                            Math::atan,
                            Elementary::atan,
                            x -> x.square().plus(1).pow(-1),
                            arc(1, 1, -1, 1))
                    .wholeDerivativesAt(0)),
    SINH(
            "sinh",
            SmoothFunction.of(Math::sinh, Elementary::sinh, Elementary::cosh, cycle(Elementary::cosh, 1))
                    .wholeDerivativesAt(0)),
    COSH(
            "cosh",
            SmoothFunction.of(Math::cosh, Elementary::cosh, Elementary::sinh, cycle(Elementary::sinh, 1))
                    .wholeDerivativesAt(0)),
    TANH(
            "tanh",
            SmoothFunction.of(
                            Math::tanh,
                            Elementary::tanh,
                            x -> Elementary.cosh(x).pow(-2),
                            tangent(-1))
                    .wholeDerivativesAt(0)),
    EXP(
            "exp",
            SmoothFunction.of(Math::exp, Elementary::exp, Elementary::exp, cycle(Elementary::exp, 1))
                    .wholeDerivativesAt(0)),
    LOG(
            "log",
            SmoothFunction.of(Math::log, Elementary::log, x -> x.pow(-1), logarithm(0, ONE))
                    .definedOn(NON_NEGATIVE)
                    .withoutEnds()
                    .wholeDerivativesAt(1)),
    LOG10(
            "log10",
            SmoothFunction.of(
                            Math::log10,
                            Elementary::log10,
                            x -> x.times(logOfTen()).pow(-1),
                            logarithm(0, logOfTen()))
                    .definedOn(NON_NEGATIVE)
                    .withoutEnds()
                    .wholeValueAt(1)),
    SQRT(
            "sqrt",
            SmoothFunction.of(Math::sqrt, Interval::sqrt, x -> x.sqrt().times(2).pow(-1), power(Interval.of(0.5)))
                    .definedOn(NON_NEGATIVE)),
    ABS("abs", 1),
    MIN("min", 2),
    MAX("max", 2),
    ASINH(
            "asinh",
            monotone(
                            SpecialFunctions::asinh,
                            INVERSE_HYPERBOLIC_ULPS,
                            ALL,
                            ALL,
                            x -> x.square().plus(1).sqrt().pow(-1),
                            arc(1, 1, -0.5, 1))
                    .wholeDerivativesAt(0)),
    ACOSH(
            "acosh",
            monotone(
                    SpecialFunctions::acosh,
                    INVERSE_HYPERBOLIC_ULPS,
                    NON_NEGATIVE.plus(1),
                    NON_NEGATIVE,
                    x -> x.square().plus(-1).sqrt().pow(-1),
                    arc(-1, 1, -0.5, 1))),
    ATANH(
            "atanh",
            monotone(
                            SpecialFunctions::atanh,
                            INVERSE_HYPERBOLIC_ULPS,
                            UNIT,
                            ALL,
                            x -> ONE.minus(x.square()).pow(-1),
                            arc(1, -1, -1, 1))
                    .withoutEnds()
                    .wholeDerivativesAt(0)),
    EXPM1(
            "expm1",
            monotone(
                            Math::expm1,
                            ULPS_ALLOWED,
                            ALL,
                            NON_NEGATIVE.plus(-1),
                            Elementary::exp,
                            TaylorCoefficients::exponential)
                    .wholeDerivativesAt(0)),
    LOG1P(
            "log1p",
            monotone(
                            Math::log1p,
                            ULPS_ALLOWED,
                            NON_NEGATIVE.plus(-1),
                            ALL,
                            x -> x.plus(1).pow(-1),
                            logarithm(1, ONE))
                    .withoutEnds()
                    .wholeDerivativesAt(0)),
    CBRT(
            "cbrt",
            monotone(
                            Math::cbrt,
                            ULPS_ALLOWED,
                            ALL,
                            ALL,
                            x -> Elementary.monotone(Math::cbrt, ULPS_ALLOWED, x)
                                    .square()
                                    .times(3)
                                    .pow(-1),
                            power(ONE.dividedBy(3)))
                    .wholeValueAt(1)),
    ERF(
            "erf",
            monotone(
                            SpecialFunctions::erf,
                            ERF_ULPS,
                            ALL,
                            UNIT,
                            x -> Elementary.exp(x.square().negate()).dividedBy(halfRootPi()),
                            gaussian(halfRootPi()))
                    .wholeValueAt(0)),
    ERFC(
            "erfc",
            monotone(
                            SpecialFunctions::erfc,
                            ERFC_ULPS,
                            ALL,
                            UNIT.plus(1),
                            x -> ERF.slopeInLeft(x, x).negate(),
                            gaussian(halfRootPi().negate()))
                    .wholeValueAt(0));

    /** {@link Math#pow} does not keep its stated bound: it is known to reach 635 roundings. */
    private static final int ULPS_OF_POWER = 1024;

    private static final Map<String, Operator> FUNCTIONS = Collections.unmodifiableMap(Arrays.stream(values())
            .filter(operator -> Character.isLetter(operator.symbol.charAt(0)))
            .collect(Collectors.toMap(Operator::symbol, operator -> operator, (a, b) -> a, LinkedHashMap::new)));

    private final String symbol;
    private final int operands;

    @SuppressWarnings("ImmutableEnumChecker") // Its lambdas hold no state.
    private final @Nullable SmoothFunction function;

    Operator(String symbol, int operands) {
        this.symbol = symbol;
        this.operands = operands;
        this.function = null;
    }

    Operator(String symbol, SmoothFunction function) {
        this.symbol = symbol;
        this.operands = 1;
        this.function = function;
    }

    private static Interval logOfTen() {
        return Elementary.log(Interval.of(10));
    }

    private static Interval halfRootPi() {
        return Interval.PI.sqrt().times(0.5);
    }

    private SmoothFunction smooth() {
        if (function == null) {
            throw new IllegalArgumentException(this + " is not a smooth function of one argument");
        }
        return function;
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
            case ABS -> Math.abs(a);
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            default -> smooth().value().applyAsDouble(a);
        };
    }

    /** How far the value in floating point may be from the exact one, in units in the last place. */
    public int ulps() {
        if (function != null) {
            return function.ulps();
        }
        return this == POWER ? ULPS_OF_POWER : ULPS_ALLOWED;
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
            case ABS -> a.abs();
            case MIN -> a.min(b);
            case MAX -> a.max(b);
            default -> smooth().enclosure().apply(a);
        };
    }

    /**
     * Holds the derivative in the left operand at all members of both, and at a kink those on either side. It is
     * unbounded where the operator may be infinitely steep.
     */
    public Interval slopeInLeft(Interval a, Interval b) {
        return switch (this) {
            case ADD, SUBTRACT -> ONE;
            case MULTIPLY -> b;
            case DIVIDE -> b.pow(-1);
            case POWER -> b.equals(Interval.ZERO) ? b : b.times(Elementary.pow(a, b.plus(-1)));
            case NEGATE -> Interval.of(-1);
            case ABS -> new Interval(a.low() > 0 ? 1 : -1, a.high() < 0 ? -1 : 1);
            case MIN -> MAX.slopeInLeft(b, a);
            case MAX -> new Interval(a.low() > b.high() ? 1 : 0, a.high() < b.low() ? 0 : 1);
            default -> smooth().slope().apply(a);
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

    /**
     * The first {@code count} Taylor coefficients, at least two, of a smooth function of one argument or of a power with
     * that exponent. Each holds a derivative over its factorial at all members of {@code x}, and is unbounded or empty if
     * that may not exist.
     */
    public Interval[] coefficients(Interval x, Interval exponent, int count) {
        Interval[] terms = new Interval[count];
        terms[0] = apply(x, exponent);
        (this == POWER ? power(exponent) : smooth().recurrence()).fill(terms, x);
        return terms;
    }

    /** The same for a function of one argument, but with no allowance for rounding where it is known, as in sin 0 = 0. */
    Interval[] sharpCoefficients(Interval x, int count) {
        Interval[] terms = coefficients(x, x, count);
        smooth().sharpen(terms, x);
        return terms;
    }

    /** Whether it is a function of one argument that has {@link #coefficients}. */
    boolean isSmoothFunction() {
        return function != null;
    }

    /** Holds every left operand at which the operator is defined for some right one in {@code b}. */
    public Interval domain(Interval b) {
        return switch (this) {
            case POWER -> Math.ceil(b.low()) <= b.high() ? ALL : NON_NEGATIVE;
            default -> function == null ? ALL : function.support().hull();
        };
    }

    /** Whether the operator is defined, and finite, for all members of the operands. */
    public boolean isDefinedOn(Interval a, Interval b) {
        return switch (this) {
            case DIVIDE -> b.mignitude() > 0;
            case POWER ->
                b.isInteger() ? b.low() >= 0 || a.mignitude() > 0 : a.low() > 0 || (a.low() == 0 && b.low() > 0);
            default -> function == null || function.support().test().test(a);
        };
    }
}
