package dev.epsnet.cli;

import com.google.common.collect.ImmutableMap;
import dev.epsnet.api.error.Wording;
import dev.epsnet.cli.page.HtmlPage;
import dev.epsnet.runtime.internal.table.TableWriter;
import dev.epsnet.studies.Findings;
import dev.epsnet.studies.Study;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A study's findings as words, JSON, CSV and a page. */
record StudyReport(Study study, Findings findings) {
    private static final String NO_SLOPES = "No series has the two points that a slope needs.";

    String words() {
        List<List<String>> rows = slopes();
        String format = "  %-" + widest(rows, 0) + "s  %-" + widest(rows, 1) + "s  %8s  %12s\n";
        StringBuilder text = new StringBuilder(findings.title()).append('\n');
        if (findings.slopes().isEmpty()) {
            text.append("  " + NO_SLOPES + "\n");
        } else {
            rows.forEach(row -> text.append(String.format(Locale.ROOT, format, row.toArray())));
        }
        findings.omissions()
                .forEach(omission -> text.append("Left out ").append(omission).append('\n'));
        return text.toString();
    }

    private static int widest(List<List<String>> rows, int column) {
        return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
    }

    private List<List<String>> slopes() {
        return Stream.concat(
                        Stream.of(List.of("series", "log-log slope of", "measured", "predicted")),
                        findings.slopes().stream()
                                .map(slope -> List.of(
                                        slope.series(),
                                        slope.y() + " against " + slope.x(),
                                        shown(slope.measured()),
                                        slope.predicted().isPresent()
                                                ? (slope.isCeiling() ? "at most " : "")
                                                        + shown(slope.predicted()
                                                                .getAsDouble())
                                                : "none")))
                .toList();
    }

    private static String shown(double slope) {
        return String.format(Locale.ROOT, "%.2f", Math.round(100 * slope) / 100.0);
    }

    Map<String, Object> json() {
        return ImmutableMap.of(
                "study", study.label(),
                "slopes", findings.slopes().stream().map(StudyReport::json).toList(),
                "runs", findings.runs(),
                "omissions", findings.omissions());
    }

    private static Map<String, Object> json(Findings.Slope slope) {
        Map<String, Object> json = new LinkedHashMap<>(ImmutableMap.of(
                "series", slope.series(), "y", slope.y(), "x", slope.x(), "measured", slope.measured()));
        slope.predicted()
                .ifPresent(predicted -> json.put(slope.isCeiling() ? "predictedAtMost" : "predicted", predicted));
        return json;
    }

    void writeRuns(OutputStream out) throws IOException {
        TableWriter writer = new TableWriter(out, findings.columns());
        cells().forEach(writer::write);
        writer.flush();
    }

    private List<List<Object>> cells() {
        List<String> columns = findings.columns();
        return findings.runs().stream()
                .map(run -> columns.stream()
                        .map(column -> run.getOrDefault(column, ""))
                        .toList())
                .toList();
    }

    HtmlPage page() throws IOException {
        HtmlPage page = new HtmlPage(findings.title());
        findings.sections().forEach(page::section);
        page.heading("Slopes");
        if (findings.slopes().isEmpty()) {
            page.paragraph(NO_SLOPES);
        } else {
            page.table(slopes());
        }
        if (!findings.omissions().isEmpty()) {
            page.heading("Left out");
            page.list(findings.omissions());
        }
        page.heading("Runs");
        ByteArrayOutputStream csv = new ByteArrayOutputStream();
        writeRuns(csv);
        page.download(study.label() + ".csv", csv.toByteArray());
        page.table(Stream.concat(
                        Stream.of(findings.columns()),
                        cells().stream()
                                .map(row -> row.stream().map(StudyReport::cell).toList()))
                .toList());
        return page;
    }

    private static String cell(Object value) {
        if (value instanceof Double number) {
            return Wording.number(number, 4);
        }
        return value instanceof Number count ? Wording.count(count.longValue()) : value.toString();
    }
}
