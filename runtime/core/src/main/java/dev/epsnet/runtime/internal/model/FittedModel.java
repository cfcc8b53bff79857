package dev.epsnet.runtime.internal.model;

import dev.epsnet.api.Problem;
import dev.epsnet.api.Training;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.hipparchus.util.MathArrays;

/** A model that was fitted to data. */
public final class FittedModel extends StoredModel {
    /** How far a sample point may lie from one landmark of the data toward another. */
    private static final double FARTHEST_WAY = 0.1;

    private static final int MAX_LANDMARKS = 20_000;

    private final TrainingRecord trainingRecord;

    public FittedModel(
            ModelContents contents,
            TrainingRecord trainingRecord,
            Backbone backbone,
            Activation activation,
            Workers workers) {
        super(contents, trainingRecord.inputs(), backbone, activation, workers);
        this.trainingRecord = trainingRecord;
    }

    public TrainingRecord trainingRecord() {
        return trainingRecord;
    }

    @Override
    public Optional<Training> training() {
        return Optional.of(trainingRecord.training());
    }

    /** Empty, as {@link dev.epsnet.api.Model} promises of a fitted one. */
    @Override
    public Problem problem() {
        return Problem.from(Spec.EMPTY);
    }

    @Override
    public List<Interval> inputBounds() {
        return contents().inputRanges();
    }

    /** The model keeps only landmarks of its data, so these lie a little way from each toward others. */
    @Override
    public double[][] samplePoints(int count, SplittableRandom random) {
        double[][] landmarks = trainingRecord.vicinity().landmarks(MAX_LANDMARKS);
        double[][] points = new double[count][];
        Arrays.setAll(points, i -> {
            double[] from = landmarks[i % landmarks.length];
            double[] step = MathArrays.ebeSubtract(landmarks[random.nextInt(landmarks.length)], from);
            return MathArrays.ebeAdd(from, MathArrays.scale(random.nextDouble(FARTHEST_WAY), step));
        });
        return points;
    }

    @Override
    boolean[] covers(double[][] points) {
        return trainingRecord.vicinity().contains(points, workers());
    }
}
