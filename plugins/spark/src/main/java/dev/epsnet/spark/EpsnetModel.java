package dev.epsnet.spark;

import dev.epsnet.api.Model;
import dev.epsnet.api.error.Wording;
import dev.epsnet.spark.io.ModelBytes;
import dev.epsnet.spark.io.ModelLocation;
import dev.epsnet.spark.rows.NumberColumn;
import dev.epsnet.spark.rows.TrainingFrameReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Any epsnet model, built or fitted, as a stage that predicts over a DataFrame. */
public final class EpsnetModel extends org.apache.spark.ml.Model<EpsnetModel> implements EpsnetParams, MLWritable {
    private static final long serialVersionUID = 1;

    /** Where a saved stage keeps its model, as an ordinary model file. */
    private static final String SAVED_MODEL = "/data/model.epsnet";

    private final String uid;
    private final ModelBytes bytes;

    private EpsnetModel(String uid, ModelBytes bytes) {
        this.uid = uid;
        this.bytes = bytes;
        StageSupport.setDefaults(this);
    }

    /** The stage for a model of the embedded API. The executors need the jars of any plugins that it uses. */
    public static EpsnetModel of(Model model) {
        return of(Identifiable.randomUID("epsnet"), model);
    }

    static EpsnetModel of(String uid, Model model) {
        return new EpsnetModel(uid, ModelBytes.of(model));
    }

    /** The stage for a {@code .epsnet} file, on any file system that Spark can reach. */
    public static EpsnetModel fromFile(SparkSession spark, String file) {
        return fromFile(Identifiable.randomUID("epsnet"), spark, file);
    }

    private static EpsnetModel fromFile(String uid, SparkSession spark, String file) {
        ModelBytes bytes = new ModelLocation(spark, file).read();
        // A damaged file is refused now, and not by every task.
        bytes.model();
        return new EpsnetModel(uid, bytes);
    }

    /** Writes the {@code .epsnet} file that the command line and the embedded API open. */
    public void toFile(SparkSession spark, String file) {
        new ModelLocation(spark, file).write(bytes);
    }

    /** The model itself, with its certificate. */
    public Model model() {
        return bytes.model();
    }

    public int numFeatures() {
        return model().inputs().size();
    }

    @Override
    public String uid() {
        return uid;
    }

    public EpsnetModel setFeaturesCol(String value) {
        set(featuresCol(), value);
        return this;
    }

    public EpsnetModel setPredictionCol(String value) {
        set(predictionCol(), value);
        return this;
    }

    public EpsnetModel setInDomainCol(String value) {
        set(inDomainCol(), value);
        return this;
    }

    public EpsnetModel setHandleInvalid(String value) {
        set(handleInvalid(), value);
        return this;
    }

    /** Only adds columns, so that those of the source keep their identity, and Spark can prune and filter them early. */
    @Override
    public Dataset<Row> transform(Dataset<?> dataset) {
        StructType schema = transformSchema(dataset.schema(), true);
        InvalidRowPolicy invalid = InvalidRowPolicy.of(this);
        PartitionPredictor predictor = new PartitionPredictor(
                JavaSparkContext.fromSparkContext(dataset.sparkSession().sparkContext())
                        .broadcast(bytes.unopened()),
                new NumberColumn(getFeaturesCol(), model().inputs()),
                invalid);
        List<Column> columns = new ArrayList<>(List.of(functions.col("*")));
        if (!getPredictionCol().isEmpty()) {
            columns.add(computed(schema.apply(getPredictionCol()), predictor::predict));
        }
        if (!getInDomainCol().isEmpty()) {
            columns.add(computed(schema.apply(getInDomainCol()), predictor::isInDomain));
        }
        Dataset<?> kept = invalid == InvalidRowPolicy.SKIP
                ? dataset.where(ofFeatures(predictor::isValid, DataTypes.BooleanType))
                : dataset;
        return kept.select(columns.toArray(Column[]::new));
    }

    private Column computed(StructField field, UDF1<@Nullable Object, Object> function) {
        return ofFeatures(function, field.dataType()).as(field.name(), field.metadata());
    }

    private Column ofFeatures(UDF1<@Nullable Object, Object> function, DataType type) {
        return functions.udf(function, type).asNonNullable().apply(TrainingFrameReader.named(getFeaturesCol()));
    }

    @Override
    public StructType transformSchema(StructType schema) {
        requireInputs(StageSupport.features(this, schema));
        return StageSupport.withResults(this, schema, model().outputs());
    }

    /** Refuses features that declare themselves to be other than the model's inputs. */
    private void requireInputs(StructField features) {
        List<String> inputs = model().inputs();
        String wanted = ", but the model takes " + Wording.list(inputs) + ".";
        String column = "The column " + Wording.quote(features.name());
        int length = NumberColumn.declaredLength(features).orElse(inputs.size());
        if (length != inputs.size()) {
            throw new IllegalArgumentException(column + " has " + Wording.count(length, "value", "values") + wanted);
        }
        List<String> names = NumberColumn.declaredNames(features).orElse(inputs);
        if (!names.equals(inputs) && Set.copyOf(names).containsAll(inputs)) {
            throw new IllegalArgumentException(column + " has the order " + Wording.list(names) + wanted);
        }
    }

    @Override
    public EpsnetModel copy(ParamMap extra) {
        return copyValues(new EpsnetModel(uid, bytes), extra).setParent(parent());
    }

    @Override
    public String toString() {
        return "EpsnetModel: uid=" + uid + ", numFeatures=" + numFeatures() + ", weights="
                + model().size().weights();
    }

    @Override
    public MLWriter write() {
        return new MLWriter() {
            @Override
            public void saveImpl(String path) {
                DefaultParamsWriter.saveMetadata(EpsnetModel.this, path, sparkSession());
                toFile(sparkSession(), path + SAVED_MODEL);
            }
        };
    }

    public static MLReader<EpsnetModel> read() {
        return new MLReader<>() {
            @Override
            public EpsnetModel load(String path) {
                DefaultParamsReader.Metadata metadata =
                        DefaultParamsReader.loadMetadata(path, sparkSession(), EpsnetModel.class.getName());
                EpsnetModel model = fromFile(metadata.uid(), sparkSession(), path + SAVED_MODEL);
                metadata.getAndSetParams(model, Option.empty());
                return model;
            }
        };
    }

    /** Loads what {@code save} wrote. */
    public static EpsnetModel load(String path) {
        return read().load(path);
    }
}
