package dev.epsnet.spark;

import dev.epsnet.api.FitOptions;
import dev.epsnet.api.error.Wording;
import dev.epsnet.spark.rows.NumberColumn;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NumericAttribute;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** What the estimator and the model do alike: their defaults, and their checks of a schema. */
final class StageSupport {
    private StageSupport() {}

    static void setDefaults(EpsnetParams stage) {
        stage.setDefault(stage.featuresCol(), "features");
        stage.setDefault(stage.labelCol(), "label");
        stage.setDefault(stage.predictionCol(), "prediction");
        stage.setDefault(stage.inDomainCol(), "");
        stage.setDefault(stage.handleInvalid(), InvalidRowPolicy.ERROR.word());
        stage.setDefault(stage.groupCol(), "");
        stage.setDefault(stage.validationIndicatorCol(), "");
        stage.setDefault(stage.maxWeights(), 0L);
        stage.setDefault(stage.seed(), FitOptions.DEFAULTS.seed());
    }

    static StructField features(EpsnetParams stage, StructType schema) {
        return require(schema, stage.getFeaturesCol(), NumberColumn::isList, "vectors or arrays of numbers");
    }

    static StructField require(StructType schema, String column, Predicate<DataType> fits, String wanted) {
        List<String> names = List.of(schema.fieldNames());
        if (!names.contains(column)) {
            throw new IllegalArgumentException(
                    "There is no column " + Wording.quote(column) + ". " + Wording.suggestion(column, names));
        }
        StructField field = schema.apply(column);
        if (!fits.test(field.dataType())) {
            throw new IllegalArgumentException("The column " + Wording.quote(column) + " must hold " + wanted
                    + ", but its type is " + field.dataType().catalogString() + ".");
        }
        return field;
    }

    /** The schema with the columns that a model with those outputs adds. */
    static StructType withResults(EpsnetParams stage, StructType schema, List<String> outputs) {
        Attribute[] attributes =
                outputs.stream().map(NumericAttribute.defaultAttr()::withName).toArray(Attribute[]::new);
        String prediction = stage.getPredictionCol();
        StructType predicted = prediction.isEmpty()
                ? schema
                : add(
                        schema,
                        outputs.size() == 1
                                ? DataTypes.createStructField(prediction, DataTypes.DoubleType, false)
                                : new AttributeGroup(prediction, attributes).toStructField());
        return stage.getInDomainCol().isEmpty()
                ? predicted
                : add(predicted, DataTypes.createStructField(stage.getInDomainCol(), DataTypes.BooleanType, false));
    }

    private static StructType add(StructType schema, StructField field) {
        if (List.of(schema.fieldNames()).contains(field.name())) {
            throw new IllegalArgumentException("The column " + Wording.quote(field.name()) + " already exists.");
        }
        return schema.add(field);
    }
}
