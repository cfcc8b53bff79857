package dev.epsnet.spark;

import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamValidators;
import org.apache.spark.ml.param.Params;

/** The params that {@link EpsnetRegressor} and {@link EpsnetModel} share. An empty name stands for no column. */
public interface EpsnetParams extends Params {
    default Param<String> featuresCol() {
        return new Param<>(this, "featuresCol", "the column of inputs: vectors, or arrays of numbers");
    }

    default Param<String> labelCol() {
        return new Param<>(this, "labelCol", "the column of numbers to learn");
    }

    default Param<String> predictionCol() {
        return new Param<>(
                this, "predictionCol", "the column to add for predictions: vectors if the model has several outputs");
    }

    default Param<String> inDomainCol() {
        return new Param<>(
                this,
                "inDomainCol",
                "the column to add for whether the certificate covers a row or, for a fitted model, whether the row is"
                        + " near the data");
    }

    default Param<String> handleInvalid() {
        return new Param<>(
                this,
                "handleInvalid",
                "what becomes of a row with a null, a NaN, an infinity or a vector of the wrong length: 'error' throws,"
                        + " 'skip' leaves it out, and 'keep' predicts NaN for it and leaves it out of a fit",
                ParamValidators.inArray(InvalidRowPolicy.words()));
    }

    default Param<String> groupCol() {
        return new Param<>(
                this,
                "groupCol",
                "the column whose equal values mark rows that are held out together; without it, near-duplicates are");
    }

    default Param<String> validationIndicatorCol() {
        return new Param<>(
                this,
                "validationIndicatorCol",
                "the boolean column that is true for the rows to hold out, which are never fitted; without it, some"
                        + " are held out at random");
    }

    default LongParam maxWeights() {
        return new LongParam(
                this,
                "maxWeights",
                "the most weights that the network may have (>= 0); with 0, only its stored numbers are limited",
                ParamValidators.gtEq(0));
    }

    default LongParam seed() {
        return new LongParam(this, "seed", "the source of all random choices");
    }

    default String getFeaturesCol() {
        return getOrDefault(featuresCol());
    }

    default String getLabelCol() {
        return getOrDefault(labelCol());
    }

    default String getPredictionCol() {
        return getOrDefault(predictionCol());
    }

    default String getInDomainCol() {
        return getOrDefault(inDomainCol());
    }

    default String getHandleInvalid() {
        return getOrDefault(handleInvalid());
    }

    default String getGroupCol() {
        return getOrDefault(groupCol());
    }

    default String getValidationIndicatorCol() {
        return getOrDefault(validationIndicatorCol());
    }

    default long getMaxWeights() {
        return (Long) getOrDefault(maxWeights());
    }

    default long getSeed() {
        return (Long) getOrDefault(seed());
    }
}
