package dev.epsnet.api.formula;

import dev.epsnet.api.number.Interval;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * g(t) = f(t) / (t - root)^order, where f is smooth about the root and vanishes there to that order, so that g is smooth
 * too. Its k-th Taylor coefficient at t is a divided difference of f, and so equals f's coefficient number k + order
 * somewhere between the root and t. Within a radius of the root, where the quotient would cancel, g is its series.
 */
final class DeflatedFunction implements CalledFunction {
    private static final int DEGREE = 32;
    private static final int MAX_HALVINGS = 200;

    /** The sizes of the series' terms may add up to this multiple of its first, which limits what they cancel. */
    private static final double MAX_GROWTH = 16;

    private final Program original;
    private final double root;
    private final int order;

    /** A power of two, and the unit of the series' variable. */
    private final double radius;

    /** The coefficients of g at the root. The last holds throughout the radius, and so gives Lagrange's remainder. */
    private final Interval[] series;

    private DeflatedFunction(Program original, double root, int order, double radius) {
        this.original = original;
        this.root = root;
        this.order = order;
        this.radius = radius;
        Interval unit = Interval.of(radius).pow(order);
        this.series = shifted(Interval.of(root), radius, DEGREE + 1);
        series[DEGREE] = shifted(near(), radius, DEGREE + 1)[DEGREE];
        Arrays.setAll(series, k -> series[k].dividedBy(unit));
    }

    /** The quotient, if the function provably vanishes at the root. It will be used up to about {@code extent} from there. */
    static Optional<DeflatedFunction> of(Program function, double root, double extent) {
        Interval[] terms = SeriesArithmetic.expand(function, Interval.of(root), 1, DEGREE + 2);
        int order = 0;
        while (order < DEGREE && terms[order].equals(Interval.ZERO)) {
            order++;
        }
        if (order == 0 || !(terms[order].mignitude() > 0)) {
            return Optional.empty();
        }
        double radius = Math.scalb(2.0, Math.min(MAX_HALVINGS / 2, Math.getExponent(extent)));
        for (int halving = 0; halving < MAX_HALVINGS; halving++, radius /= 2) {
            DeflatedFunction quotient = new DeflatedFunction(function, root, order, radius);
            if (quotient.isAccurate()) {
                return Optional.of(quotient);
            }
        }
        return Optional.empty();
    }

    private boolean isAccurate() {
        double size = series[0].mignitude();
        return series[0].isBounded()
                && series[DEGREE].magnitude() <= Math.ulp(size)
                && Arrays.stream(series).mapToDouble(Interval::magnitude).sum() <= MAX_GROWTH * size;
    }

    int order() {
        return order;
    }

    private Interval near() {
        return Interval.of(root).widen(radius);
    }

    /** The coefficients on an interval that holds the root. They are wide unless it is narrow. */
    private Interval[] shifted(Interval x, double scale, int count) {
        return Arrays.copyOfRange(SeriesArithmetic.expand(original, x, scale, order + count), order, order + count);
    }

    @Override
    public long cost() {
        return 2 * DEGREE + 4 * original.cost();
    }

    @Override
    public double value(double... arguments) {
        double offset = arguments[0] - root;
        if (!(Math.abs(offset) <= radius)) {
            return original.evaluate(arguments)[0] / Math.pow(offset, order);
        }
        double sum = 0;
        for (int k = DEGREE - 1; k >= 0; k--) {
            sum = sum * (offset / radius) + series[k].middle();
        }
        return sum;
    }

    @Override
    public Interval over(List<Interval> arguments) {
        return coefficients(arguments.get(0), 2)[0];
    }

    @Override
    public boolean isDefinedOn(List<Interval> arguments) {
        return outside(arguments.get(0)).stream()
                .allMatch(part -> SeriesArithmetic.expand(original, part, 1, 2)[1].isBounded());
    }

    @Override
    public List<Interval> slopes(List<Interval> arguments) {
        return List.of(coefficients(arguments.get(0), 2)[1]);
    }

    @Override
    public Interval[] coefficients(Interval x, int count) {
        if (count > DEGREE) {
            // These keep exact zeros, which deflating this function in turn needs.
            return x.contains(root) ? shifted(x, 1, count) : byDivision(x, count);
        }
        Interval inside = x.intersect(near());
        Interval[] terms = new Interval[count];
        Arrays.fill(terms, Interval.EMPTY);
        if (!inside.isEmpty()) {
            include(terms, bySeries(inside, count));
        }
        outside(x).forEach(part -> include(terms, byDivision(part, count)));
        return terms;
    }

    private static void include(Interval[] hull, Interval[] part) {
        Arrays.setAll(hull, k -> hull[k].hull(k > 0 && part[k].isEmpty() ? Interval.ALL : part[k]));
    }

    private List<Interval> outside(Interval x) {
        Interval near = near();
        return Stream.of(
                        x.low() < near.low() ? new Interval(x.low(), Math.min(x.high(), near.low())) : Interval.EMPTY,
                        x.high() > near.high()
                                ? new Interval(Math.max(x.low(), near.high()), x.high())
                                : Interval.EMPTY)
                .filter(part -> !part.isEmpty())
                .toList();
    }

    /** Each pass of Horner's rule gives one more coefficient at {@code x}. */
    private Interval[] bySeries(Interval x, int count) {
        Interval offset = x.plus(-root).dividedBy(radius);
        Interval[] terms = series.clone();
        Interval unit = Interval.ONE;
        for (int k = 0; k < count; k++) {
            for (int i = DEGREE - 1; i >= k; i--) {
                terms[i] = terms[i].plus(terms[i + 1].times(offset));
            }
            terms[k] = terms[k].dividedBy(unit);
            unit = unit.times(radius);
        }
        return Arrays.copyOf(terms, count);
    }

    /** From f = (t - root) g, once for each order. */
    private Interval[] byDivision(Interval x, int count) {
        Interval offset = x.plus(-root);
        Interval[] terms = SeriesArithmetic.expand(original, x, 1, count);
        for (int pass = 0; pass < order; pass++) {
            for (int k = 0; k < count; k++) {
                terms[k] = (k == 0 ? terms[k] : terms[k].minus(terms[k - 1])).dividedBy(offset);
            }
        }
        return terms;
    }
}
