package dev.epsnet.studies;

import com.google.common.math.PairedStatsAccumulator;
import dev.epsnet.api.error.Wording;
import dev.epsnet.studies.chart.Series;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The function {@code factor * x^exponent}. */
record PowerLaw(double factor, double exponent) {
    /** A guide is drawn this many times as high as its series, so that neither hides the other. */
    private static final double LIFT = 1.6;

    /** The least-squares line through the logarithms, if at least two points have them. */
    static Optional<PowerLaw> through(Series series) {
        PairedStatsAccumulator logarithms = new PairedStatsAccumulator();
        for (int i : usable(series)) {
            logarithms.add(Math.log(series.xs()[i]), Math.log(series.ys()[i]));
        }
        return Optional.of(logarithms)
                .filter(points -> points.count() > 1)
                .map(PairedStatsAccumulator::leastSquaresFit)
                .map(line -> new PowerLaw(Math.exp(line.transform(0)), line.slope()));
    }

    private static int[] usable(Series series) {
        return IntStream.range(0, series.xs().length)
                .filter(i -> series.xs()[i] > 0 && series.ys()[i] > 0 && Double.isFinite(series.ys()[i]))
                .toArray();
    }

    double at(double x) {
        return factor * Math.pow(x, exponent);
    }

    /** A line of that slope, just above the middle of the series; or none if the series has no slope of its own. */
    static List<Series> guide(Series series, double slope) {
        return through(series).stream()
                .map(law -> {
                    int[] usable = usable(series);
                    double[] ends = {series.xs()[usable[0]], series.xs()[usable[usable.length - 1]]};
                    double middle = Math.sqrt(ends[0] * ends[1]);
                    return new Series(
                            "slope " + Wording.number(slope, 3),
                            Series.Style.GUIDE,
                            ends,
                            Arrays.stream(ends)
                                    .map(end -> LIFT * law.at(middle) * Math.pow(end / middle, slope))
                                    .toArray());
                })
                .toList();
    }
}
