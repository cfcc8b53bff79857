package dev.epsnet.benchmarks;

import dev.epsnet.api.error.Wording;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.runner.RunnerException;

/** The Markdown table of our nanoseconds for each point, and of how many times as fast as ONNX Runtime that is. */
final class ComparisonTable {
    static final String HEADER = """
            | problem | weights | batch 1 | 256 | 4,096 | a million | own export | two threads, 65,536 | a million |
            |---|---|---|---|---|---|---|---|---|""";

    private static final int MILLION = 1_000_000;

    private ComparisonTable() {}

    static String row(String label, Stopwatch stopwatch) throws RunnerException {
        double small = stopwatch.ours(256, 1);
        double large = stopwatch.ours(MILLION, 1);
        List<String> cells = List.of(
                label,
                Wording.count(stopwatch.model().size().weights()),
                against(stopwatch.ours(1, 1), stopwatch.perceptron(1)),
                against(small, stopwatch.perceptron(256)),
                against(stopwatch.ours(4096, 1), stopwatch.perceptron(4096)),
                against(large, stopwatch.perceptron(MILLION)),
                times(stopwatch.exported(256) / small),
                times(stopwatch.ours(65_536, 1) / stopwatch.ours(65_536, 2)),
                times(large / stopwatch.ours(MILLION, 2)));
        return "| " + String.join(" | ", cells) + " |";
    }

    private static String against(double ours, double peer) {
        return Wording.count(Math.round(ours)) + " (" + times(peer / ours) + ")";
    }

    static String times(double ratio) {
        return String.format(Locale.ROOT, ratio < 10 ? "%.1f×" : "%,.0f×", ratio);
    }
}
