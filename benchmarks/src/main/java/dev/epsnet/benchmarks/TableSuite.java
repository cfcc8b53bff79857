package dev.epsnet.benchmarks;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.Problem;
import dev.epsnet.runtime.Epsnet;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A suite on a table of noisy samples of a problem. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields
public abstract class TableSuite extends BenchmarkSuite {
    private static final double LABEL_NOISE = 0.05;

    /** As {@link BenchmarkSubject#parse} reads it. */
    @Param({"examples/pump.json", "examples/tube-sphere-16.json", "examples/sensors.json"})
    public String subject;

    @Param("16000")
    public int tableRows;

    Epsnet epsnet;
    Dataset table;
    private Problem problem;

    @Setup
    public void prepare() {
        epsnet = runtime();
        problem = BenchmarkSubject.parse(subject).problem();
        Epsnet.Samples samples = epsnet.sample(problem, 0, LABEL_NOISE);
        int inputs = samples.inputs().size();
        List<double[]> rows = samples.rows().limit(tableRows).toList();
        table = Dataset.of(
                        samples.inputs(),
                        rows.stream().map(row -> Arrays.copyOf(row, inputs)).toArray(double[][]::new))
                .target(
                        samples.outputs().get(0),
                        rows.stream().mapToDouble(row -> row[inputs]).toArray());
        prepareInputs();
    }

    /** Called once the table is there. */
    void prepareInputs() {}

    /** Points that are not the table's. */
    BatchCycle<double[][]> batches(int rows) {
        return BatchCycle.of(epsnet.sample(problem, 1, 0), rows);
    }
}
