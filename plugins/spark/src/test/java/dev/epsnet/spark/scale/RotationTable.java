package dev.epsnet.spark.scale;

import java.io.Serializable;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A table of any length: random rotations, each seen through 100 noisy sensors, with a noisy function of it. */
final class RotationTable implements Serializable {
    static final int SENSORS = 100;
    static final String TARGET = "y";

    private static final long serialVersionUID = 1;
    private static final double SENSOR_NOISE = 0.02;
    private static final double TARGET_NOISE = 0.05;
    private static final int ROWS_PER_FILE = 50_000;

    /** For each sensor, a weight for each entry of the rotation's matrix and then a phase. */
    private final double[][] sensors;

    RotationTable() {
        SplittableRandom random = new SplittableRandom(0);
        sensors = Stream.generate(() -> random.doubles(10, -1.5, 1.5).toArray())
                .limit(SENSORS)
                .toArray(double[][]::new);
    }

    static String[] inputs() {
        return IntStream.rangeClosed(1, SENSORS)
                .mapToObj(sensor -> "x" + sensor)
                .toArray(String[]::new);
    }

    /** The rows from the first number to before the second. */
    Dataset<Row> rows(SparkSession spark, long from, long to) {
        StructType schema = new StructType();
        for (String input : inputs()) {
            schema = schema.add(input, DataTypes.DoubleType);
        }
        return spark.createDataFrame(
                spark.range(from, to, 1, (int) ((to - from - 1) / ROWS_PER_FILE + 1))
                        .javaRDD()
                        .map(this::row),
                schema.add(TARGET, DataTypes.DoubleType));
    }

    private Row row(long number) {
        SplittableRandom random = new SplittableRandom(number).split();
        double[] r = matrix(random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
        Object[] cells = new Object[SENSORS + 1];
        for (int sensor = 0; sensor < SENSORS; sensor++) {
            double phase = sensors[sensor][r.length];
            for (int entry = 0; entry < r.length; entry++) {
                phase += sensors[sensor][entry] * r[entry];
            }
            cells[sensor] = Math.sin(phase) + SENSOR_NOISE * random.nextGaussian();
        }
        cells[SENSORS] = Math.sin(3 * r[0] + 2 * r[4]) * Math.exp(r[5])
                + Math.cos(4 * r[7])
                + TARGET_NOISE * random.nextGaussian();
        return RowFactory.create(cells);
    }

    /** That of a quaternion of any length. */
    private static double[] matrix(double w, double x, double y, double z) {
        double[] entries = {
            w * w + x * x - y * y - z * z,
            2 * (x * y - w * z),
            2 * (x * z + w * y),
            2 * (x * y + w * z),
            w * w - x * x + y * y - z * z,
            2 * (y * z - w * x),
            2 * (x * z - w * y),
            2 * (y * z + w * x),
            w * w - x * x - y * y + z * z
        };
        double square = w * w + x * x + y * y + z * z;
        return Arrays.stream(entries).map(entry -> entry / square).toArray();
    }
}
