package dev.epsnet.spark;

import dev.epsnet.api.Model;
import dev.epsnet.runtime.Epsnet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The one session of all tests, and the tables that they share. A row is an array whose last number is its label. */
public final class LocalSpark {
    public static final Epsnet EPSNET = Epsnet.create();

    /** Two threads, and a second attempt for each task. Kryo is the stricter serialiser; the job's check uses Java's. */
    public static final SparkSession SPARK = SparkSession.builder()
            .master("local[2,2]")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .config("spark.plugins", FailingTasks.class.getName())
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.sql.codegen.wholeStage", false)
            .getOrCreate();

    public static final JavaSparkContext CONTEXT = JavaSparkContext.fromSparkContext(SPARK.sparkContext());

    public static final StructType LABELLED =
            new StructType().add("features", SQLDataTypes.VectorType()).add("label", DataTypes.DoubleType);

    private LocalSpark() {}

    public static double wave(double[] x) {
        return Math.sin(9 * x[0]) * Math.cos(7 * x[1]);
    }

    /** Points of the unit square, with the wave and that much noise. */
    public static List<double[]> waves(int rows, double noise, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return Stream.generate(() -> random.doubles(3).toArray())
                .limit(rows)
                .map(x -> new double[] {x[0], x[1], wave(x) + noise * random.nextGaussian()})
                .toList();
    }

    public static Row labelled(double[] row) {
        return RowFactory.create(Vectors.dense(Arrays.copyOf(row, row.length - 1)), row[row.length - 1]);
    }

    public static Dataset<Row> frame(List<double[]> rows, int partitions) {
        return SPARK.createDataFrame(CONTEXT.parallelize(rows, partitions).map(LocalSpark::labelled), LABELLED);
    }

    public static double[][] points(List<double[]> rows) {
        return rows.stream().map(row -> Arrays.copyOf(row, row.length - 1)).toArray(double[][]::new);
    }

    public static double[] labels(List<double[]> rows) {
        return rows.stream().mapToDouble(row -> row[row.length - 1]).toArray();
    }

    /** The size of the model's error at each row. */
    public static double[] misses(Model model, List<double[]> rows) {
        double[][] predicted = model.predict(points(rows));
        double[] labels = labels(rows);
        return IntStream.range(0, labels.length)
                .mapToDouble(row -> Math.abs(predicted[row][0] - labels[row]))
                .toArray();
    }

    /** The root-mean-square error. */
    public static double error(Model model, List<double[]> rows) {
        return Math.sqrt(Arrays.stream(misses(model, rows))
                .map(miss -> miss * miss)
                .average()
                .orElseThrow());
    }

    /** The model's file. */
    public static byte[] bytes(Model model, Path folder) {
        Path file = folder.resolve("bytes.epsnet");
        EPSNET.save(model, file);
        try {
            return Files.readAllBytes(file);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
