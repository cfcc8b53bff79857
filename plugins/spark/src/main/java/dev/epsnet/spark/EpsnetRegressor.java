package dev.epsnet.spark;

import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Model;
import dev.epsnet.spark.fit.ClusterFit;
import dev.epsnet.spark.rows.NumberColumn;
import dev.epsnet.spark.rows.TrainingFrameReader;
import dev.epsnet.spark.rows.TrainingTable;
import java.util.List;
import java.util.Optional;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Fits a network to a DataFrame, as {@code epsnet fit} does to a file. There is nothing to tune.
 *
 * <pre>{@code
 * EpsnetModel model = new EpsnetRegressor().setLabelCol("wear").fit(training);
 * Dataset<Row> predicted = model.transform(fresh);
 * }</pre>
 */
public final class EpsnetRegressor extends Estimator<EpsnetModel> implements EpsnetParams, DefaultParamsWritable {
    private static final long serialVersionUID = 1;

    private final String uid;

    public EpsnetRegressor() {
        this(Identifiable.randomUID("epsnet"));
    }

    public EpsnetRegressor(String uid) {
        this.uid = uid;
        StageSupport.setDefaults(this);
    }

    public static MLReader<EpsnetRegressor> read() {
        return new DefaultParamsReader<>();
    }

    public static EpsnetRegressor load(String path) {
        return read().load(path);
    }

    @Override
    public String uid() {
        return uid;
    }

    public EpsnetRegressor setFeaturesCol(String value) {
        set(featuresCol(), value);
        return this;
    }

    public EpsnetRegressor setLabelCol(String value) {
        set(labelCol(), value);
        return this;
    }

    public EpsnetRegressor setPredictionCol(String value) {
        set(predictionCol(), value);
        return this;
    }

    public EpsnetRegressor setInDomainCol(String value) {
        set(inDomainCol(), value);
        return this;
    }

    public EpsnetRegressor setHandleInvalid(String value) {
        set(handleInvalid(), value);
        return this;
    }

    public EpsnetRegressor setGroupCol(String value) {
        set(groupCol(), value);
        return this;
    }

    public EpsnetRegressor setValidationIndicatorCol(String value) {
        set(validationIndicatorCol(), value);
        return this;
    }

    public EpsnetRegressor setMaxWeights(long value) {
        set(maxWeights(), value);
        return this;
    }

    public EpsnetRegressor setSeed(long value) {
        set(seed(), value);
        return this;
    }

    /**
     * Fits the labels.
     *
     * @throws dev.epsnet.api.error.EpsnetException if the rows cannot be fitted, with the reason
     */
    @Override
    public EpsnetModel fit(Dataset<?> dataset) {
        transformSchema(dataset.schema(), true);
        Dataset<Row> frame = dataset.toDF();
        Optional<Column> isHeld = named(getValidationIndicatorCol())
                .map(column -> TrainingFrameReader.named(column).eqNullSafe(true));
        FitOptions seeded = FitOptions.DEFAULTS.withSeed(getSeed());
        Model model = ClusterFit.fit(
                examples(isHeld.map(held -> frame.where(functions.not(held))).orElse(frame)),
                isHeld.map(held -> examples(frame.where(held))),
                getMaxWeights() == 0 ? seeded : seeded.withMaxWeights(getMaxWeights()),
                (stage, fraction) -> log().info("{}: {} {}%", uid, stage, Math.round(100 * fraction)));
        return copyValues(EpsnetModel.of(uid, model).setParent(this), ParamMap.empty());
    }

    private TrainingTable examples(Dataset<Row> frame) {
        return new TrainingFrameReader(
                        List.of(getFeaturesCol()),
                        List.of(getLabelCol()),
                        named(getGroupCol()),
                        InvalidRowPolicy.of(this) != InvalidRowPolicy.ERROR,
                        InvalidRowPolicy.ADVICE)
                .read(frame, functions.lit("a row"));
    }

    private static Optional<String> named(String column) {
        return Optional.of(column).filter(name -> !name.isEmpty());
    }

    @Override
    public StructType transformSchema(StructType schema) {
        StageSupport.features(this, schema);
        StageSupport.require(schema, getLabelCol(), NumberColumn::isNumber, "numbers");
        named(getGroupCol()).ifPresent(column -> StageSupport.require(schema, column, type -> true, "labels"));
        named(getValidationIndicatorCol())
                .ifPresent(column -> StageSupport.require(schema, column, DataTypes.BooleanType::equals, "booleans"));
        return StageSupport.withResults(this, schema, List.of(getLabelCol()));
    }

    @Override
    public EpsnetRegressor copy(ParamMap extra) {
        return defaultCopy(extra);
    }
}
