package dev.epsnet.spark;

import static dev.epsnet.spark.LocalSpark.CONTEXT;
import static dev.epsnet.spark.LocalSpark.LABELLED;
import static dev.epsnet.spark.LocalSpark.SPARK;
import static dev.epsnet.spark.LocalSpark.bytes;
import static dev.epsnet.spark.LocalSpark.frame;
import static dev.epsnet.spark.LocalSpark.waves;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.Model;
import dev.epsnet.api.Training;
import dev.epsnet.api.error.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.CrossValidatorModel;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark ML's conventions, on tables that are small. */
class EpsnetRegressorTest {
    private static final List<double[]> ROWS = waves(40, 0.01, 1);

    private final EpsnetRegressor regressor = new EpsnetRegressor();

    @TempDir
    Path folder;

    @Test
    void paramsAreListedExplainedCheckedAndCopied() {
        assertThat(Arrays.stream(regressor.params()).map(Param::name))
                .containsExactly(
                        "featuresCol",
                        "groupCol",
                        "handleInvalid",
                        "inDomainCol",
                        "labelCol",
                        "maxWeights",
                        "predictionCol",
                        "seed",
                        "validationIndicatorCol");
        assertThat(regressor.explainParams()).contains("labelCol: the column of numbers to learn (default: label)");
        assertThatIllegalArgumentException().isThrownBy(() -> regressor.setHandleInvalid("drop"));
        assertThatIllegalArgumentException().isThrownBy(() -> regressor.setMaxWeights(-1));
        EpsnetRegressor copy = regressor
                .setSeed(5)
                .copy(new ParamMap().put(regressor.maxWeights().w(900)));
        assertThat(List.of(copy.getSeed(), copy.getMaxWeights(), regressor.getMaxWeights()))
                .containsExactly(5L, 900L, 0L);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> regressor.setLabelCol("features").transformSchema(LABELLED))
                .withMessageContaining("'features' must hold numbers");
    }

    @Test
    void aPipelineIsCrossValidatedSavedAndLoaded() throws IOException {
        Dataset<Row> table = SPARK.createDataFrame(
                CONTEXT.parallelize(waves(60, 0, 1), 1)
                        .map(row -> RowFactory.create(row[0], row[1], (float) (row[0] * row[0] - row[1]))),
                StructType.fromDDL("speed double, load double, wear float"));
        regressor.setLabelCol("wear").setSeed(3);
        Pipeline pipeline = new Pipeline().setStages(new PipelineStage[] {
            new VectorAssembler().setInputCols(new String[] {"speed", "load"}).setOutputCol("features"), regressor
        });
        CrossValidatorModel tuned = new CrossValidator()
                .setEstimator(pipeline)
                .setEstimatorParamMaps(Stream.of(300L, 0L)
                        .map(limit -> new ParamMap().put(regressor.maxWeights(), limit))
                        .toArray(ParamMap[]::new))
                .setEvaluator(new RegressionEvaluator().setLabelCol("wear"))
                .setNumFolds(2)
                .fit(table);
        assertThat(tuned.avgMetrics()[1]).isLessThan(tuned.avgMetrics()[0] / 2);
        PipelineModel best = (PipelineModel) tuned.bestModel();
        EpsnetModel fitted = (EpsnetModel) best.stages()[1];
        assertThat(fitted.parent().uid()).isEqualTo(regressor.uid()).isEqualTo(fitted.uid());
        assertThat(fitted.model().inputs()).containsExactly("speed", "load");

        best.save(folder + "/model");
        PipelineModel loaded = PipelineModel.load(folder + "/model");
        assertThat(loaded.stages()[1].explainParams())
                .isEqualTo(fitted.explainParams())
                .contains("current: wear");
        List<Row> predicted = loaded.transform(table).collectAsList();
        assertThat(predicted)
                .hasSize(60)
                .allMatch(row -> row.getDouble(4)
                        == fitted.model().predict(new double[] {row.getDouble(0), row.getDouble(1)})[0]);

        regressor.save(folder + "/regressor");
        assertThat(EpsnetRegressor.load(folder + "/regressor").explainParams()).isEqualTo(regressor.explainParams());
        assertThatThrownBy(() -> regressor.save(folder + "/regressor")).hasMessageContaining("already exists");
    }

    @Test
    void invalidRowsAreRefusedOrElseLeftOutAndCounted() {
        Dataset<Row> flawed = SPARK.createDataFrame(
                CONTEXT.parallelize(List.of(0, 1, 2, 3, 4), 2)
                        .map(flaw -> RowFactory.create(
                                flaw == 0
                                        ? Vectors.dense(1, 2, 3)
                                        : flaw == 1 ? null : Vectors.dense(flaw == 2 ? Double.NaN : 0, 1),
                                flaw == 3 ? null : (Object) (flaw == 4 ? Double.NaN : 1.0))),
                LABELLED);
        Dataset<Row> table = flawed.union(frame(ROWS, 2));
        assertThatThrownBy(() -> regressor.fit(table))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("In a row, 'features' has 3 values, and not 2. Set handleInvalid");
        Model skipping = regressor.setHandleInvalid("skip").fit(table).model();
        assertThat(skipping.training().orElseThrow().rows()).isEqualTo(ROWS.size());
        assertThat(skipping.recipe()
                        .details()
                        .get("spark")
                        .get("tableRowsSkipped")
                        .number())
                .isEqualTo(5);
        assertThat(bytes(regressor.setHandleInvalid("keep").fit(table).model(), folder))
                .isEqualTo(bytes(skipping, folder));
        assertThatThrownBy(() -> regressor.fit(frame(List.of(), 2))).hasMessageContaining("no row with a value");
        assertThatThrownBy(() -> regressor.fit(frame(ROWS.subList(0, 9), 2))).hasMessageContaining("has 9 rows");
    }

    @Test
    void groupsComeFromTheirColumnAndManyValidationRowsAreSampled() {
        Dataset<Row> table = frame(ROWS, 1)
                .selectExpr("*", "label > 0 as side", "cast(null as boolean) as held")
                .union(frame(waves(24_000, 0, 2), 1).selectExpr("features", "label + 10 as label", "true", "true"));
        Training training = regressor
                .setGroupCol("side")
                .setValidationIndicatorCol("held")
                .fit(table)
                .model()
                .training()
                .orElseThrow();
        assertThat(List.of(training.rows(), training.groups(), training.heldOutGroups()))
                .containsExactly(40, 2, 1);
        assertThat(training.heldOutRows()).isBetween(11_700, 12_300);
        assertThat(training.scores().get(0).error()).isBetween(9.0, 11.0);
    }
}
