package dev.epsnet.studies;

import dev.epsnet.studies.chart.Section;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * What a study measured.
 *
 * @param runs the numbers of each run by name, which begin with its {@code series}
 * @param omissions the runs that were not made, each with the reason
 */
public record Findings(
        String title,
        List<Section> sections,
        List<Slope> slopes,
        List<Map<String, Object>> runs,
        List<String> omissions) {
    public Findings {
        sections = List.copyOf(sections);
        slopes = List.copyOf(slopes);
        runs = List.copyOf(runs);
        omissions = List.copyOf(omissions);
    }

    /**
     * The least-squares slope of the logarithm of {@code y} against that of {@code x}, beside the theory's.
     *
     * @param isCeiling whether the theory says only that it is at most that
     */
    public record Slope(
            String series, String y, String x, double measured, OptionalDouble predicted, boolean isCeiling) {}

    /** The name of every number that some run has. */
    public List<String> columns() {
        return runs.stream().flatMap(run -> run.keySet().stream()).distinct().toList();
    }
}
