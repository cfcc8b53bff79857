package dev.epsnet.cli.page;

import dev.epsnet.api.error.Wording;
import dev.epsnet.studies.chart.Axis;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/**
 * One scale, which places values from 0 to 1 and marks round ones. Lets-Plot's own would take errors of 1e-12 for a
 * constant, and write small numbers otherwise than the rest of a page.
 */
final class AxisScale {
    private static final int MOST_LINEAR = 5;
    private static final int MOST_DECADES = 7;
    /** Up to this many decades, twos and fives are marked too. */
    private static final double FEW_DECADES = 2.5;
    /** A range under this fraction of its values is taken for a constant. */
    private static final double FLAT = 1e-9;

    private final Axis axis;
    private final boolean isFlat;
    private final double low;
    private final double high;

    /** Spans those of the values that the axis shows. */
    AxisScale(Axis axis, DoubleStream values) {
        this.axis = axis;
        DoubleSummaryStatistics seen =
                values.filter(axis::shows).map(this::stretched).summaryStatistics();
        double size = Math.max(Math.abs(seen.getMin()), Math.abs(seen.getMax()));
        this.isFlat = seen.getMax() - seen.getMin() <= FLAT * size;
        double margin = isFlat ? (size > 0 && !axis.isLogarithmic() ? size / 2 : 0.5) : 0;
        this.low = seen.getMin() - margin;
        this.high = seen.getMax() + margin;
    }

    private double stretched(double value) {
        return axis.isLogarithmic() ? Math.log10(value) : value;
    }

    List<Double> places(DoubleStream values) {
        return values.map(value -> (stretched(value) - low) / (high - low))
                .boxed()
                .toList();
    }

    Map<String, Object> scale(String aesthetic) {
        double[] marks = axis.isLogarithmic() ? logarithmic() : linear(low, high);
        Map<String, Object> scale = SvgPlots.map("aesthetic", aesthetic, "name", axis.name());
        scale.put("breaks", places(Arrays.stream(marks)));
        scale.put(
                "labels",
                Arrays.stream(marks).mapToObj(mark -> Wording.number(mark, 12)).toList());
        if (isFlat) {
            scale.put("limits", List.of(0.0, 1.0));
        }
        return scale;
    }

    private static double[] linear(double from, double to) {
        double least = (to - from) / MOST_LINEAR;
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        double step = DoubleStream.of(1, 2, 5, 10)
                .map(factor -> factor * power)
                .filter(candidate -> candidate >= least)
                .findFirst()
                .orElse(least);
        return multiples(from, to, step).toArray();
    }

    private double[] logarithmic() {
        if (high - low < 1) {
            return linear(Math.pow(10, low), Math.pow(10, high));
        }
        if (high - low < FEW_DECADES) {
            return multiples(Math.floor(low), high, 1)
                    .flatMap(decade -> DoubleStream.of(1, 2, 5).map(factor -> factor * Math.pow(10, decade)))
                    .filter(mark -> stretched(mark) >= low - FLAT && stretched(mark) <= high + FLAT)
                    .toArray();
        }
        return multiples(low, high, Math.ceil((high - low) / MOST_DECADES))
                .map(decade -> Math.pow(10, decade))
                .toArray();
    }

    private static DoubleStream multiples(double from, double to, double step) {
        return LongStream.rangeClosed((long) Math.ceil(from / step - FLAT), (long) Math.floor(to / step + FLAT))
                .mapToDouble(count -> count * step);
    }
}
