package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.CalledFunction;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import java.util.List;

/** Bounds how far float64 strays from the exact coordinates of a manifold, at all of its sites at once. */
final class EvaluationError implements Arithmetic<EvaluationError.ComputedValue> {
    private EvaluationError() {}

    /** The exact values, and how far the computed ones may be from them. */
    record ComputedValue(Interval exact, double error) {
        Interval either() {
            return exact.widen(error);
        }
    }

    /** The bound for any coordinate, which is infinite if none is found. */
    static double ofCoordinates(ManifoldDomain domain) {
        double most = 0;
        for (ParameterCell cell : ManifoldExtent.firstCells(domain)) {
            List<ComputedValue> parameters =
                    cell.box().stream().map(side -> new ComputedValue(side, 0)).toList();
            for (ComputedValue coordinate :
                    domain.piece(cell.piece()).coordinates().evaluate(new EvaluationError(), parameters)) {
                most = Math.max(most, coordinate.error());
            }
        }
        return Double.isNaN(most) ? Double.POSITIVE_INFINITY : most;
    }

    @Override
    public ComputedValue constant(Interval enclosure) {
        return new ComputedValue(enclosure, enclosure.width());
    }

    @Override
    public ComputedValue apply(Operator operator, ComputedValue left, ComputedValue right) {
        Interval a = left.either();
        Interval b = right.either();
        double carried = Rounding.productUp(operator.slopeInLeft(a, b).magnitude(), left.error())
                + Rounding.productUp(operator.slopeInRight(a, b).magnitude(), right.error());
        double own = Rounding.error(2L * operator.ulps(), operator.apply(a, b).magnitude());
        return new ComputedValue(operator.apply(left.exact(), right.exact()), Rounding.inflate(carried + own));
    }

    /** A called function promises nothing of its value in floating point. */
    @Override
    public ComputedValue call(CalledFunction function, List<ComputedValue> arguments) {
        return new ComputedValue(
                function.over(arguments.stream().map(ComputedValue::exact).toList()), Double.POSITIVE_INFINITY);
    }
}
