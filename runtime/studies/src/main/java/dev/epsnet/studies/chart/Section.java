package dev.epsnet.studies.chart;

import java.util.List;

/** Charts on one subject, and how to read them. */
public record Section(String title, String text, List<Chart> charts) {
    public Section {
        charts = List.copyOf(charts);
    }
}
