package dev.epsnet.spark;

import static dev.epsnet.spark.LocalSpark.EPSNET;
import static dev.epsnet.spark.LocalSpark.LABELLED;
import static dev.epsnet.spark.LocalSpark.SPARK;
import static dev.epsnet.spark.LocalSpark.frame;
import static dev.epsnet.spark.LocalSpark.points;
import static dev.epsnet.spark.LocalSpark.waves;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.runtime.Manifolds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NumericAttribute;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Predicts with models that were built, and not fitted. */
class EpsnetModelTest {
    private static final Problem CIRCLE = Problem.on(Manifolds.sphere(1)).epsilon(1e-3);
    private static final Model BUILT = EPSNET.build(CIRCLE.target("x1*x2 + x1"));

    private static final Dataset<Row> FLAWED = SPARK.createDataFrame(
            List.of(
                    RowFactory.create(Vectors.dense(0.6, 0.8), 0.0),
                    RowFactory.create(null, 1.0),
                    RowFactory.create(Vectors.dense(0.6, Double.NaN), 2.0),
                    RowFactory.create(Vectors.dense(Double.NEGATIVE_INFINITY, 0), 3.0),
                    RowFactory.create(Vectors.dense(0.6, 0.8, 0), 4.0),
                    RowFactory.create(Vectors.sparse(2, new int[] {0}, new double[] {1}), 5.0)),
            LABELLED);

    private final EpsnetModel stage = EpsnetModel.of(BUILT);

    @Test
    void predictsJustWhatTheEmbeddedApiDoesAcrossEmptyPartitions() {
        List<double[]> rows = waves(300, 0, 1);
        Dataset<Row> frame = frame(rows, 1).union(frame(List.of(), 2));
        Dataset<Row> result = stage.setInDomainCol("covered").transform(frame);
        assertThat(result.schema()).isEqualTo(stage.transformSchema(frame.schema()));
        List<Row> predicted = result.collectAsList();
        double[][] expected = BUILT.predict(points(rows));
        assertThat(predicted.stream()
                        .map(row -> new double[] {row.getDouble(2)})
                        .toArray(double[][]::new))
                .isDeepEqualTo(expected);
        assertThat(predicted.stream().map(row -> row.getDouble(1)))
                .isEqualTo(rows.stream().map(row -> row[2]).toList());
    }

    @Test
    void invalidRowsAreKeptSkippedOrRefused() {
        List<Row> kept = stage.setHandleInvalid("keep")
                .setInDomainCol("covered")
                .transform(FLAWED)
                .collectAsList();
        double first = BUILT.predict(new double[] {0.6, 0.8})[0];
        double last = BUILT.predict(new double[] {1, 0})[0];
        assertThat(kept.stream().map(row -> row.getDouble(2)))
                .containsExactly(first, Double.NaN, Double.NaN, Double.NaN, Double.NaN, last);
        assertThat(kept.stream().map(row -> row.getBoolean(3))).containsExactly(true, false, false, false, false, true);
        assertThat(stage.setHandleInvalid("skip").transform(FLAWED).collectAsList())
                .containsExactly(kept.get(0), kept.get(5));
        assertThatThrownBy(() -> stage.setHandleInvalid("error")
                        .transform(FLAWED.where("label = 4"))
                        .collectAsList())
                .hasMessageContaining("'features' has 3 values, and not 2. Set handleInvalid");
    }

    @Test
    void arraysGoInAndSeveralOutputsComeOutAsANamedVector() {
        Model pair = EPSNET.build(CIRCLE.target("sum", "x1 + x2").target("product", "x1*x2"));
        Dataset<Row> arrays = SPARK.createDataFrame(
                List.of(RowFactory.create(List.of(0.5f, 2f)), RowFactory.create(Arrays.asList(0.5f, null))),
                new StructType().add("a.b", DataTypes.createArrayType(DataTypes.FloatType)));
        Dataset<Row> result = EpsnetModel.of(pair)
                .setFeaturesCol("a.b")
                .setHandleInvalid("keep")
                .transform(arrays);
        assertThat(result.collectAsList().stream()
                        .map(row -> row.<Vector>getAs(1).toArray()))
                .containsExactly(pair.predict(new double[] {0.5, 2}), new double[] {Double.NaN, Double.NaN});
        assertThat(AttributeGroup.fromStructField(result.schema().apply("prediction"))
                        .indexOf("product"))
                .isEqualTo(1);
    }

    @Test
    void otherColumnsPassThroughWithTheirMetadataEvenIfTheirNamesRepeat() {
        Dataset<Row> frame = SPARK.createDataFrame(
                List.of(RowFactory.create(Vectors.dense(0.6, 0.8), "left", 2)),
                named("x1", "x2").add("id", DataTypes.StringType).add("id", DataTypes.IntegerType));
        Dataset<Row> result =
                stage.setPredictionCol("").setInDomainCol("covered").transform(frame);
        assertThat(result.schema()).isEqualTo(stage.transformSchema(frame.schema()));
        assertThat(result.collectAsList()).containsExactly(RowFactory.create(Vectors.dense(0.6, 0.8), "left", 2, true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"keep", "skip"})
    void theResultStillAnswersToTheColumnsAndTheAliasOfItsSource(String handling) {
        Dataset<Row> source = FLAWED.as("source");
        Dataset<Row> result = stage.setHandleInvalid(handling).transform(source);
        assertThat(result.where("source.label = 5").select(source.col("label")).collectAsList())
                .containsExactly(RowFactory.create(5.0));
    }

    @Test
    void aSchemaThatCannotSuitIsRefusedBeforeAnyRowIsRead() {
        assertRefused(new StructType().add("feature", DataTypes.DoubleType), "Did you mean 'feature'?");
        assertRefused(new StructType().add("features", DataTypes.StringType), "but its type is string");
        assertRefused(LABELLED.add("prediction", DataTypes.DoubleType), "'prediction' already exists");
        assertRefused(named("x1", "x2", "x3"), "has 3 values, but the model takes x1, x2");
        assertRefused(named("x2", "x1"), "has the order x2, x1, but the model takes x1, x2");
        assertThat(stage.transformSchema(named("east", "north")).fieldNames())
                .containsExactly("features", "prediction");
    }

    private void assertRefused(StructType schema, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> stage.transformSchema(schema))
                .withMessageContaining(message);
    }

    private static StructType named(String... names) {
        Attribute[] attributes = Arrays.stream(names)
                .map(NumericAttribute.defaultAttr()::withName)
                .toArray(Attribute[]::new);
        return new StructType().add(new AttributeGroup("features", attributes).toStructField());
    }

    @Test
    void aCopyHasItsOwnParams() {
        stage.setPredictionCol("guess");
        EpsnetModel copy = stage.copy(new ParamMap().put(stage.handleInvalid(), "skip"));
        assertThat(List.of(copy.uid(), copy.getPredictionCol(), copy.getHandleInvalid(), stage.getHandleInvalid()))
                .containsExactly(stage.uid(), "guess", "skip", "error");
    }

    @Test
    void itsFileIsAnOrdinaryModelFile(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a model.epsnet"), "to be replaced");
        stage.toFile(SPARK, file.toString());
        assertThat(folder.toFile().list()).containsExactly("a model.epsnet");
        assertThat(file).hasBinaryContent(LocalSpark.bytes(BUILT, folder));
        assertThat(EpsnetModel.fromFile(SPARK, file.toString()).model().certificate())
                .isEqualTo(BUILT.certificate());
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 200));
        assertThatThrownBy(() -> EpsnetModel.fromFile(SPARK, file.toString()))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(file + " is cut short");
        assertThatThrownBy(() -> EpsnetModel.fromFile(SPARK, file + "x"))
                .hasMessageEndingWith("there is no such file.");
    }
}
