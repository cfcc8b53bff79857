package dev.epsnet.spark;

import dev.epsnet.api.Model;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.spark.io.ModelBytes;
import dev.epsnet.spark.rows.NumberColumn;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.Vectors;
import org.jspecify.annotations.Nullable;

/** A model's results for one cell of features. Each task has a copy of its own. */
final class PartitionPredictor implements Serializable {
    private static final long serialVersionUID = 1;

    private final Broadcast<ModelBytes> bytes;
    private final NumberColumn features;
    private final InvalidRowPolicy invalid;

    /** Kept, since the way to it leads through locks that all of an executor's tasks share. */
    private transient @Nullable Model model;

    PartitionPredictor(Broadcast<ModelBytes> bytes, NumberColumn features, InvalidRowPolicy invalid) {
        this.bytes = bytes;
        this.features = features;
        this.invalid = invalid;
    }

    /** A number, or a vector if the model has several outputs. */
    Object predict(@Nullable Object cell) {
        double[] values = model().predict(point(cell));
        return values.length == 1 ? (Object) values[0] : Vectors.dense(values);
    }

    boolean isInDomain(@Nullable Object cell) {
        return model().inDomain(point(cell));
    }

    boolean isValid(@Nullable Object cell) {
        return features.read(cell, new double[features.parts().size()], 0).isEmpty();
    }

    /** An invalid cell that is not refused becomes a point of NaN, for which a model gives NaN, outside its domain. */
    private double[] point(@Nullable Object cell) {
        double[] point = new double[features.parts().size()];
        Optional<String> fault = features.read(cell, point, 0);
        if (fault.isPresent()) {
            if (invalid == InvalidRowPolicy.ERROR) {
                throw new BadInputException("In a row, " + fault.get() + ". " + InvalidRowPolicy.ADVICE);
            }
            Arrays.fill(point, Double.NaN);
        }
        return point;
    }

    private Model model() {
        if (model == null) {
            model = bytes.value().model();
        }
        return model;
    }
}
