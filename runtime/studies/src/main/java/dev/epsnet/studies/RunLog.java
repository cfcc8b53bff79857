package dev.epsnet.studies;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.primitives.Doubles;
import dev.epsnet.api.Model;
import dev.epsnet.api.error.EpsnetException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.studies.chart.Section;
import dev.epsnet.studies.chart.Series;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The notebook of a study in progress. */
final class RunLog {
    private static final String SERIES = "series";

    private final List<Map<String, Object>> runs = new ArrayList<>();
    private final List<Findings.Slope> slopes = new ArrayList<>();
    private final List<String> omissions = new ArrayList<>();
    private final List<EpsnetException> refusals = new ArrayList<>();

    /** The numbers of one run. */
    record RunRecord(Map<String, Object> numbers) {
        RunRecord with(String name, Object value) {
            numbers.put(name, value);
            return this;
        }

        RunRecord withSizeOf(Model model) {
            return with("weights", model.size().weights())
                    .with("depth", model.size().depth())
                    .with("certificate", model.certificate().kind().label())
                    .with("bound", model.certificate().bound());
        }
    }

    RunRecord add(String series) {
        Map<String, Object> numbers = new LinkedHashMap<>(Map.of(SERIES, series));
        runs.add(numbers);
        return new RunRecord(numbers);
    }

    /** The work's result; or, if it is refused, nothing, and a note of why. */
    <T> Optional<T> attempt(String subject, Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (EpsnetException refusal) {
            refusals.add(refusal);
            omit(subject, refusal.getMessage());
            return Optional.empty();
        }
    }

    void omit(String subject, String reason) {
        omissions.add(subject + ": " + reason);
    }

    /** The mean of y at each x, over the seeds of that series. */
    Series means(String series, String x, String y) {
        SortedMap<Double, Double> means = runs.stream()
                .filter(run -> series.equals(run.get(SERIES)) && run.containsKey(x) && run.containsKey(y))
                .collect(groupingBy(run -> number(run, x), TreeMap::new, averagingDouble(run -> number(run, y))));
        return new Series(series, Series.Style.MARKS, Doubles.toArray(means.keySet()), Doubles.toArray(means.values()));
    }

    private static double number(Map<String, Object> run, String name) {
        return ((Number) requireNonNull(run.get(name))).doubleValue();
    }

    /** The same means, whose slope is also recorded if two of them have logarithms. */
    Series sloped(String series, String x, String y, OptionalDouble predicted) {
        return sloped(series, x, y, predicted, false);
    }

    /** The same, where the theory gives only a ceiling on the slope. */
    Series capped(String series, String x, String y, double ceiling) {
        return sloped(series, x, y, OptionalDouble.of(ceiling), true);
    }

    private Series sloped(String series, String x, String y, OptionalDouble predicted, boolean isCeiling) {
        Series means = means(series, x, y);
        PowerLaw.through(means)
                .ifPresent(law -> slopes.add(new Findings.Slope(series, y, x, law.exponent(), predicted, isCeiling)));
        return means;
    }

    /**
     * The finished study.
     *
     * @throws EpsnetException the first refusal, if nothing at all could be run
     */
    Findings findings(String title, List<Section> sections) {
        if (runs.isEmpty()) {
            throw refusals.isEmpty() ? new OutOfReachException(String.join(" ", omissions)) : refusals.get(0);
        }
        return new Findings(
                title, sections, slopes, runs, omissions.stream().distinct().toList());
    }
}
