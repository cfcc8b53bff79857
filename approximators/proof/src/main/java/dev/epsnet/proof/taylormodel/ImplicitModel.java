package dev.epsnet.proof.taylormodel;

import dev.epsnet.api.formula.ImplicitFunction;
import dev.epsnet.api.formula.RootIsolation;
import dev.epsnet.api.number.Interval;
import java.util.Arrays;
import java.util.List;

/**
 * The Taylor model of a root y of F(x, y) = 0. For any polynomial p, the mean value theorem makes y - p equal to -F(x, p)
 * over a slope of F between the two. So Newton's method, which finds p, need not be trusted.
 */
final class ImplicitModel {
    private ImplicitModel() {}

    /** The model has no bound unless there is exactly one root at every point of the cell. */
    static EnclosedValue of(ImplicitFunction function, List<EnclosedValue> arguments, TaylorArithmetic arithmetic) {
        List<Interval> ranges = arguments.stream().map(EnclosedValue::range).toList();
        RootIsolation roots = function.isolate(ranges);
        RootIsolation.RootCount count = roots.count();
        if (count == RootIsolation.RootCount.NONE) {
            return arithmetic.constant(Interval.EMPTY);
        }
        Interval plain = count == RootIsolation.RootCount.ONE ? roots.enclosure() : Interval.ALL;
        double[] centre = arguments.stream()
                .mapToDouble(argument -> argument.range().clamp(argument.model().centre()))
                .toArray();
        Interval start = Interval.of(function.value(centre));
        if (!start.isBounded()) {
            return arithmetic.constant(plain);
        }
        if (plain.isBounded() && function.slopeInUnknown(ranges, plain).mignitude() > 0) {
            EnclosedValue guess = polynomial(function, arguments, centre, start);
            Interval slope = function.slopeInUnknown(ranges, guess.range().hull(plain));
            if (guess.range().isBounded() && slope.mignitude() > 0) {
                Interval error = residual(function, arguments, guess, arithmetic)
                        .range()
                        .negate()
                        .dividedBy(slope);
                if (error.isBounded() && error.radius() <= 2 * plain.radius()) {
                    TaylorModel model = guess.model().plus(error);
                    return new EnclosedValue(model, plain.intersect(model.range()));
                }
            }
        }
        // How the expression varies over the cell tells which side to halve.
        TaylorModel variation = residual(function, arguments, arithmetic.constant(start), arithmetic)
                .model();
        return new EnclosedValue(arithmetic.rough(variation, plain), plain);
    }

    /**
     * With the slope held at the centre's, each step gains one order, and so the early steps can work in low ones. It
     * starts from the tangent, since at a constant a stiff expression varies too wildly for any model.
     */
    private static EnclosedValue polynomial(
            ImplicitFunction function, List<EnclosedValue> arguments, double[] centre, Interval start) {
        TaylorSpace full = arguments.get(0).model().space();
        TaylorModel guess = full.constant(start);
        List<Interval> gradient =
                function.gradient(Arrays.stream(centre).mapToObj(Interval::of).toList(), start);
        double slope = gradient.get(centre.length).middle();
        for (int i = 0; i < centre.length; i++) {
            double tangent = -gradient.get(i).middle() / slope;
            guess = guess.plus(
                    Double.isFinite(tangent) ? tangent : 0,
                    arguments.get(i).model().plus(Interval.of(-centre[i])));
        }
        for (int order = 2; order <= full.order(); order++) {
            TaylorSpace space = TaylorSpace.of(full.variables(), order);
            List<EnclosedValue> truncated = arguments.stream()
                    .map(argument -> EnclosedValue.of(argument.model().polynomialIn(space)))
                    .toList();
            guess = guess.polynomialIn(space);
            EnclosedValue residual =
                    residual(function, truncated, EnclosedValue.of(guess), new TaylorArithmetic(space));
            guess = guess.plus(-1 / slope, residual.model());
        }
        return EnclosedValue.of(guess.polynomialIn(full));
    }

    private static EnclosedValue residual(
            ImplicitFunction function,
            List<EnclosedValue> arguments,
            EnclosedValue unknown,
            TaylorArithmetic arithmetic) {
        return function.equation()
                .evaluate(arithmetic, ImplicitFunction.with(arguments, unknown))
                .get(0);
    }
}
