package dev.epsnet.proof.taylormodel;

import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.CalledFunction;
import dev.epsnet.api.formula.ImplicitFunction;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The formula language on Taylor models. An instance serves one thread and one cell. */
public final class TaylorArithmetic implements Arithmetic<EnclosedValue> {
    /** Past this power of two the high derivatives of a reciprocal or a logarithm leave floating point, so its argument is scaled. */
    private static final int EXTREME_SCALE = 64;

    private final TaylorSpace space;
    private @Nullable TaylorModel roughArgument;

    public TaylorArithmetic(TaylorSpace space) {
        this.space = space;
    }

    /** The argument of the first operation that met a kink or was too wild for a polynomial, if any did. */
    public Optional<TaylorModel> roughArgument() {
        return Optional.ofNullable(roughArgument);
    }

    @Override
    public EnclosedValue constant(Interval enclosure) {
        return new EnclosedValue(space.constant(enclosure), enclosure);
    }

    @Override
    public EnclosedValue apply(Operator operator, EnclosedValue left, EnclosedValue right) {
        Interval plain = operator.apply(left.range(), right.range());
        TaylorModel model = switch (operator) {
            case ADD -> left.model().plus(1, right.model());
            case SUBTRACT -> left.model().plus(-1, right.model());
            case NEGATE -> left.model().times(-1);
            case MULTIPLY -> left.model().times(right.model());
            case DIVIDE -> left.model().times(power(right, Interval.of(-1)));
            case POWER -> power(left, right);
            case ABS -> abs(left.model(), left.range());
            case MAX -> extreme(1, left, right);
            case MIN -> extreme(-1, left, right);
            case LOG, LOG10 -> logarithm(operator, left);
            default -> smooth(operator, left, Interval.ZERO);
        };
        return enclosed(model, plain);
    }

    @Override
    public EnclosedValue call(CalledFunction function, List<EnclosedValue> arguments) {
        if (function instanceof ImplicitFunction root) {
            return ImplicitModel.of(root, arguments, this);
        }
        Interval plain =
                function.over(arguments.stream().map(EnclosedValue::range).toList());
        return enclosed(
                arguments.size() == 1
                        ? smooth(function::coefficients, arguments.get(0), plain)
                        : meanValueForm(function, arguments, plain),
                plain);
    }

    /** The value at the models' centre, and the slopes between there and anywhere else. */
    private TaylorModel meanValueForm(CalledFunction function, List<EnclosedValue> arguments, Interval plain) {
        List<Interval> centre = arguments.stream()
                .map(argument ->
                        Interval.of(argument.range().clamp(argument.model().centre())))
                .toList();
        List<Interval> slopes =
                function.slopes(arguments.stream().map(EnclosedValue::range).toList());
        TaylorModel.ModelSum sum = new TaylorModel.ModelSum(space).add(function.over(centre));
        for (int i = 0; i < centre.size(); i++) {
            if (!slopes.get(i).isBounded()) {
                return rough(arguments.get(i).model(), plain);
            }
            sum.add(slopes.get(i), arguments.get(i).model().plus(centre.get(i).negate()));
        }
        return sum.toModel();
    }

    private EnclosedValue enclosed(TaylorModel model, Interval plain) {
        if (plain.isEmpty() || model.remainder() > 2 * plain.radius() + Rounding.error(64, plain.magnitude())) {
            return constant(plain);
        }
        return new EnclosedValue(model, plain.intersect(model.range()));
    }

    private TaylorModel logarithm(Operator log, EnclosedValue argument) {
        Interval scale = extremeScale(argument);
        return scale.equals(Interval.ONE)
                ? smooth(log, argument, Interval.ZERO)
                : smooth(log, argument.over(scale.low()), Interval.ZERO).plus(log.apply(scale, scale));
    }

    /** A power of two near the value's size if that is extreme, and otherwise 1. */
    private static Interval extremeScale(EnclosedValue value) {
        int exponent = Math.getExponent(value.range().mignitude());
        return Math.abs(exponent) > EXTREME_SCALE && Math.abs(exponent) < Double.MAX_EXPONENT
                ? Interval.of(Math.scalb(1.0, exponent))
                : Interval.ONE;
    }

    private TaylorModel power(EnclosedValue base, EnclosedValue exponent) {
        if (exponent.range().width() <= Rounding.error(1024, exponent.range().magnitude())) {
            return power(base, exponent.range());
        }
        if (!(base.range().low() > 0)) {
            return rough(base.model(), Interval.ALL);
        }
        EnclosedValue logarithm = apply(Operator.MULTIPLY, exponent, apply(Operator.LOG, base, base));
        return smooth(Operator.EXP, logarithm, Interval.ZERO);
    }

    private TaylorModel power(EnclosedValue base, Interval exponent) {
        if (exponent.isInteger() && exponent.low() >= 0) {
            return power(base.model(), (int) exponent.low());
        }
        Interval scale = extremeScale(base);
        if (!scale.equals(Interval.ONE) && (exponent.isInteger() || base.range().low() > 0)) {
            Interval factor = Elementary.pow(scale.pow(-1), exponent.negate());
            return new TaylorModel.ModelSum(space)
                    .add(factor, smooth(Operator.POWER, base.over(scale.low()), exponent))
                    .toModel();
        }
        return exponent.isInteger() || base.range().low() > 0
                ? smooth(Operator.POWER, base, exponent)
                : rough(base.model(), Elementary.pow(base.range(), exponent));
    }

    private TaylorModel power(TaylorModel base, int exponent) {
        if (exponent <= 1) {
            return exponent == 0 ? space.constant(Interval.ONE) : base;
        }
        TaylorModel root = power(base, exponent / 2);
        return exponent % 2 == 0 ? root.times(root) : root.times(root).times(base);
    }

    private TaylorModel smooth(Operator function, EnclosedValue argument, Interval exponent) {
        return smooth(
                (x, count) -> function.coefficients(x, exponent, count),
                argument,
                function.apply(argument.range(), exponent));
    }

    /** Taylor's series about the model's centre, with Lagrange's remainder. {@code plain} holds the function's values. */
    private TaylorModel smooth(
            BiFunction<Interval, Integer, Interval[]> coefficients, EnclosedValue argument, Interval plain) {
        Interval centre = Interval.of(argument.model().centre());
        Interval[] anywhere = coefficients.apply(argument.range().hull(centre), space.order() + 2);
        double reach = argument.range().minus(centre).magnitude();
        int degree = 0;
        double reachPower = reach;
        double rest = anywhere[1].times(reachPower).magnitude();
        while (degree < space.order() && !(rest <= Rounding.UNIT * anywhere[0].magnitude())) {
            degree++;
            reachPower = Rounding.productUp(reachPower, reach);
            rest = anywhere[degree + 1].times(reachPower).magnitude();
        }
        if (!anywhere[0].isBounded() || !(rest <= plain.radius())) {
            return rough(argument.model(), plain);
        }
        Interval[] atCentre = coefficients.apply(centre, Math.max(2, degree + 1));
        TaylorModel offset = argument.model().plus(centre.negate());
        TaylorModel sum = space.constant(atCentre[degree].widen(degree == 0 ? rest : 0));
        for (int k = degree - 1; k >= 0; k--) {
            // What is multiplied by the offset k more times needs k orders fewer. The offset goes first, since it
            // is often sparse and a product skips the zeros of its first factor.
            sum = offset.times(sum, space.order() - k).plus(k == 0 ? atCentre[k].widen(rest) : atCentre[k]);
        }
        return sum;
    }

    /** The model of a value that no polynomial follows. It notes the argument, as a guide to halving the cell. */
    TaylorModel rough(TaylorModel argument, Interval plain) {
        roughArgument = roughArgument == null ? argument : roughArgument;
        return space.constant(plain);
    }

    /** The larger of two values if {@code sign} is 1, and the smaller if it is -1. */
    private TaylorModel extreme(int sign, EnclosedValue first, EnclosedValue second) {
        TaylorModel lead = first.model().plus(-1, second.model());
        Interval range = lead.range().intersect(first.range().minus(second.range()));
        if (range.low() >= 0 || range.high() <= 0) {
            return (range.low() >= 0) == (sign > 0) ? first.model() : second.model();
        }
        return new TaylorModel.ModelSum(space)
                .add(0.5, first.model())
                .add(0.5, second.model())
                .add(0.5 * sign, abs(lead, range))
                .toModel();
    }

    /** Across a kink, the chord's slope and a band for the rest: a slight crossing then costs only slightly. */
    private TaylorModel abs(TaylorModel model, Interval range) {
        if (range.low() >= 0 || range.high() <= 0) {
            return range.low() >= 0 ? model : model.times(-1);
        }
        if (!range.isBounded()) {
            return rough(model, Interval.ALL);
        }
        double slope = range.middle() / range.radius();
        Interval band = Interval.ZERO;
        for (double end : new double[] {range.low(), range.high()}) {
            band = band.hull(Interval.of(end).times(-slope).plus(Math.abs(end)));
        }
        roughArgument = roughArgument == null && Math.abs(slope) < 1 - 1e-9 ? model : roughArgument;
        return new TaylorModel.ModelSum(space).add(slope, model).add(band).toModel();
    }
}
