package dev.epsnet.proof.bounds;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The functions on a cube that stay within {@code radius} of a Chebyshev series. Operations round outward. */
record ChebyshevEnclosure(ChebyshevSeries series, double radius) {
    static final ChebyshevEnclosure ZERO = new ChebyshevEnclosure(ChebyshevSeries.ZERO, 0);
    static final ChebyshevEnclosure ONE = new ChebyshevEnclosure(ChebyshevSeries.of(0, 1), 0);

    private static final long MAX_PAIRS = 1 << 22;

    static ChebyshevEnclosure of(Interval range) {
        return range.isBounded()
                ? new ChebyshevEnclosure(ChebyshevSeries.of(0, range.middle()), range.radius())
                : new ChebyshevEnclosure(ChebyshevSeries.ZERO, Double.POSITIVE_INFINITY);
    }

    /** The function that runs through the interval along one axis. */
    static ChebyshevEnclosure variable(int axis, Interval range) {
        return new ChebyshevEnclosure(
                new ChebyshevSeries.SeriesSum()
                        .add(0, range.middle())
                        .add(PackedDegrees.of(axis, 1), range.radius())
                        .toSeries(),
                0);
    }

    double magnitude() {
        return Rounding.inflate(series.norm() + radius);
    }

    Interval range() {
        double swing = series.filter((term, coefficient) -> term != 0).norm();
        return Double.isFinite(magnitude())
                ? Interval.of(series.constant()).widen(Rounding.inflate(swing + radius))
                : Interval.ALL;
    }

    ChebyshevEnclosure widen(double margin) {
        return new ChebyshevEnclosure(series, Rounding.sumUp(radius, margin));
    }

    /** The product. Terms below the fraction {@code negligible} of its norm move into the radius. */
    ChebyshevEnclosure times(ChebyshevEnclosure other, double negligible) {
        long pairs = (long) series.size() * other.series.size();
        if (pairs > MAX_PAIRS || series.degree() + other.series.degree() > PackedDegrees.MAX_DEGREE) {
            return of(range().times(other.range()));
        }
        double norm = series.norm();
        double otherNorm = other.series.norm();
        double spill = Rounding.productUp(radius, otherNorm + other.radius) + Rounding.productUp(norm, other.radius);
        // Along each axis in use, a term has two partners for each result, and reaches it in up to two ways.
        long axes = IntStream.range(0, PackedDegrees.MAX_AXES)
                .filter(axis -> series.degree(axis) > 0 && other.series.degree(axis) > 0)
                .count();
        long additions = Math.min(pairs << axes, (long) Math.min(series.size(), other.series.size()) << (2 * axes));
        return pruned(series.times(other.series), spill + Rounding.error(additions + 1, norm * otherNorm), negligible);
    }

    /** The affine map of bands. */
    static ChebyshevEnclosure of(Affine map, IntFunction<ChebyshevEnclosure> wires, double negligible) {
        EnclosureSum sum = new EnclosureSum().add(map.bias(), ONE);
        for (int term = 0; term < map.size(); term++) {
            sum.add(map.weight(term), wires.apply(map.wire(term)));
        }
        return sum.toBand(negligible);
    }

    private static ChebyshevEnclosure pruned(ChebyshevSeries series, double radius, double negligible) {
        double threshold = negligible * series.norm();
        if (!Double.isFinite(threshold)) {
            return of(Interval.ALL);
        }
        ChebyshevSeries kept = series.above(threshold);
        double dropped = kept.size() == series.size()
                ? 0
                : series.filter((term, coefficient) -> Math.abs(coefficient) < threshold)
                        .norm();
        return new ChebyshevEnclosure(kept, Rounding.inflate(radius + dropped));
    }

    /** Adds up multiples of bands. */
    static final class EnclosureSum {
        private final ChebyshevSeries.SeriesSum series = new ChebyshevSeries.SeriesSum();
        private double radius;
        private double norm;
        private int count;

        EnclosureSum add(double factor, ChebyshevEnclosure enclosure) {
            if (factor != 0) {
                series.add(factor, enclosure.series);
                radius += Math.abs(factor) * enclosure.radius;
                norm += Math.abs(factor) * enclosure.series.norm();
                count++;
            }
            return this;
        }

        ChebyshevEnclosure toBand(double negligible) {
            return count == 0 ? ZERO : pruned(series.toSeries(), radius + Rounding.error(count + 1L, norm), negligible);
        }
    }
}
