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

    static String row(String label, PredictionTimer timer) throws RunnerException {
        double small = timer.ours(256, 1);
        double large = timer.ours(MILLION, 1);
        List<String> cells = List.of(
                label,
                Wording.count(timer.model().size().weights()),
                against(timer.ours(1, 1), timer.perceptron(1)),
                against(small, timer.perceptron(256)),
                against(timer.ours(4096, 1), timer.perceptron(4096)),
                against(large, timer.perceptron(MILLION)),
                times(timer.exported(256) / small),
                times(timer.ours(65_536, 1) / timer.ours(65_536, 2)),
                times(large / timer.ours(MILLION, 2)));
        return "| " + String.join(" | ", cells) + " |";
    }

    private static String against(double ours, double peer) {
        return Wording.count(Math.round(ours)) + " (" + times(peer / ours) + ")";
    }

    static String times(double ratio) {
        return String.format(Locale.ROOT, ratio < 10 ? "%.1f×" : "%,.0f×", ratio);
    }
}
