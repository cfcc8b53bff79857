package dev.epsnet.api.formula;

import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import java.util.List;

/** u^exponent log u for a positive exponent, which is 0 at 0. */
record PowerTimesLog(Interval exponent) implements CalledFunction {
    @Override
    public double value(double... arguments) {
        double u = arguments[0];
        return u == 0 ? 0 : Math.pow(u, exponent.middle()) * Math.log(u);
    }

    /** It falls from 0 to its one minimum, at exp(-1 / exponent), and then rises. */
    @Override
    public Interval over(List<Interval> arguments) {
        Interval u = arguments.get(0).intersect(domain());
        if (u.isEmpty()) {
            return u;
        }
        Interval ends = at(u.low()).hull(u.isBounded() ? at(u.high()) : Interval.NON_NEGATIVE);
        return u.intersect(Elementary.exp(exponent.pow(-1).negate())).isEmpty()
                ? ends
                : ends.hull(Elementary.exp(Interval.of(-1)).dividedBy(exponent).negate());
    }

    private Interval at(double u) {
        return u == 0 || u == 1
                ? Interval.ZERO
                : Elementary.pow(Interval.of(u), exponent).times(Elementary.log(Interval.of(u)));
    }

    @Override
    public boolean isDefinedOn(List<Interval> arguments) {
        return arguments.get(0).low() >= 0;
    }

    @Override
    public List<Interval> slopes(List<Interval> arguments) {
        return List.of(coefficients(arguments.get(0), 2)[1]);
    }

    /** Coefficient k is u^(exponent - k) (a log u + b), for constants a and b. */
    @Override
    public Interval[] coefficients(Interval u, int count) {
        Interval[] terms = new Interval[count];
        terms[0] = over(List.of(u));
        Interval a = Interval.ONE;
        Interval b = Interval.ZERO;
        for (int k = 1; k < count; k++) {
            b = b.times(exponent.plus(1 - k)).plus(a).dividedBy(k);
            a = a.times(exponent.plus(1 - k)).dividedBy(k);
            Interval left = exponent.plus(-k);
            if (u.low() > 0) {
                terms[k] =
                        Elementary.pow(u, left).times(a.times(Elementary.log(u)).plus(b));
            } else if (u.low() == 0 && left.low() > 0) {
                terms[k] = a.times(new PowerTimesLog(left).over(List.of(u))).plus(b.times(Elementary.pow(u, left)));
            } else {
                terms[k] = Interval.ALL;
            }
        }
        return terms;
    }

    @Override
    public Interval domain() {
        return Interval.NON_NEGATIVE;
    }

    @Override
    public String failure(List<Interval> arguments) {
        return "'log' is applied to " + Wording.number(arguments.get(0).middle());
    }
}
