package dev.epsnet.spark.scale;

import dev.epsnet.spark.EpsnetModel;
import java.io.IOException;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.regression.GBTRegressionModel;
import org.apache.spark.ml.regression.GBTRegressor;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The steps of the {@code compare} script, but for epsnet's fit, which is the job itself. */
public final class ScaleComparison {
    private static final long TEST_ROWS = 100_000;

    private ScaleComparison() {}

    /** Takes a folder, and then {@code write ROWS}, {@code trees COUNT DEPTH RATE} or {@code score MODEL}. */
    public static void main(String[] arguments) throws IOException {
        SparkSession spark = SparkSession.builder().getOrCreate();
        String folder = arguments[0];
        switch (arguments[1]) {
            case "write" -> {
                long rows = Long.parseLong(arguments[2]);
                new RotationTable().rows(spark, 0, rows).write().parquet(folder + "/train");
                new RotationTable().rows(spark, -TEST_ROWS, 0).write().parquet(folder + "/test");
            }
            case "trees" -> {
                spark.sparkContext().setCheckpointDir(folder + "/checkpoints");
                new GBTRegressor()
                        .setLabelCol(RotationTable.TARGET)
                        .setMaxIter(Integer.parseInt(arguments[2]))
                        .setMaxDepth(Integer.parseInt(arguments[3]))
                        .setStepSize(Double.parseDouble(arguments[4]))
                        .fit(assembled(spark, folder + "/train"))
                        .write()
                        .overwrite()
                        .save(folder + "/trees");
            }
            case "score" -> {
                String file = folder + "/" + arguments[2];
                Transformer model =
                        file.endsWith(".epsnet") ? EpsnetModel.fromFile(spark, file) : GBTRegressionModel.load(file);
                System.out.printf(
                        "test error %.4f%n",
                        new RegressionEvaluator()
                                .setLabelCol(RotationTable.TARGET)
                                .evaluate(model.transform(assembled(spark, folder + "/test"))));
            }
            default -> throw new IllegalArgumentException("There is no step " + arguments[1] + ".");
        }
        spark.stop();
    }

    private static Dataset<Row> assembled(SparkSession spark, String table) {
        return new VectorAssembler()
                .setInputCols(RotationTable.inputs())
                .setOutputCol("features")
                .transform(spark.read().parquet(table))
                .select("features", RotationTable.TARGET);
    }
}
