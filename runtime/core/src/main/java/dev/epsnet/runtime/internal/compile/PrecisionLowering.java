package dev.epsnet.runtime.internal.compile;

import com.google.common.collect.ImmutableMap;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.ProbePoint;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.proof.ErrorProver;
import dev.epsnet.proof.ErrorVerdict;
import dev.epsnet.proof.ProofPlan;
import dev.epsnet.runtime.internal.eval.Float32Evaluator;
import dev.epsnet.runtime.internal.model.StoredModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A circuit laid out again, for a precision and an activation that need not be its model's.
 *
 * @param circuit the one that the network realises, whose ranges may be wider than the model's
 * @param isAnalysed whether the lowering's ranges are for this precision
 */
public record PrecisionLowering(
        Precision precision,
        Circuit circuit,
        List<Interval> inputRanges,
        Backbone.Lowering lowering,
        boolean isAnalysed) {
    private static final PointBudget BUDGET = new PointBudget(2_000_000_000, 200, 20_000);

    private static final long SEED = 0xF10A7;

    /** Other points, and another runtime's order of summation, may do worse than what was measured. */
    private static final int MARGIN = 2;

    /** A proof spends all that is left of the tolerance on inputs that are off. Most of that is taken back if need be. */
    private static final double DISTANCE_KEPT = 0.1;

    private static final String INPUTS = "inputs";

    public static PrecisionLowering of(
            Circuit circuit,
            List<Interval> inputRanges,
            Backbone backbone,
            Activation activation,
            Precision precision) {
        if (precision == Precision.FLOAT64) {
            return new PrecisionLowering(
                    precision, circuit, inputRanges, backbone.lower(circuit, inputRanges, activation), true);
        }
        Optional<Backbone.Lowering> first = backbone.lowerForFloat32(circuit, inputRanges, activation);
        if (first.isPresent()) {
            Circuit roomy = first.get()
                    .deviations()
                    .map(deviations -> Float32Widening.added(circuit, deviations))
                    .orElse(circuit);
            Backbone.Lowering lowering =
                    backbone.lowerForFloat32(roomy, inputRanges, activation).orElseThrow();
            return new PrecisionLowering(precision, roomy, inputRanges, lowering, true);
        }
        Backbone.Lowering usual = backbone.lower(circuit, inputRanges, activation);
        if (usual.widths().isEmpty()) {
            throw new BadInputException(
                    "float32 is only for a plain chain of layers, which this backbone does not make."
                            + " Keep to float64 and the runtime profile, or build with --backbone deep-relu.");
        }
        return new PrecisionLowering(precision, circuit, inputRanges, usual, false);
    }

    /** Bounds on the network's errors in this precision, if the backbone gives them. */
    Optional<Deviations> deviations() {
        return lowering.deviations().filter(deviations -> deviations.precision() == precision);
    }

    /** Tries the proof, for a network that has {@link #deviations()}. */
    ErrorVerdict prove(Task task, ProofPlan plan) {
        try {
            return ErrorProver.prove(task, circuit, inputRanges, deviations().orElseThrow(), plan);
        } catch (OutOfReachException tooCoarse) {
            return new ErrorVerdict.Failed("rounding could take up too much of it", List.of());
        }
    }

    /** The refusal for a network whose check failed. */
    OutOfReachException refusal(ErrorVerdict.Failed failed) {
        return new OutOfReachException("In " + precision.label()
                + " the network cannot be shown to stay within epsilon: " + failed.reason() + ".");
    }

    /** Points of the manifold for {@link #measured}. */
    double[][] samplePoints(Manifold manifold) {
        return ProbePoint.spreadInputs(manifold, affordablePoints(), new SplittableRandom(SEED));
    }

    /** The same for a model, which may have no manifold. */
    double[][] samplePoints(StoredModel model) {
        return model.samplePoints(affordablePoints(), new SplittableRandom(SEED));
    }

    private int affordablePoints() {
        return BUDGET.points(lowering.size().weights() + circuit.inputs());
    }

    /** The certificate, unless one of its bounds is past its tolerance. */
    private static ErrorVerdict judged(Certificate certificate, List<Tolerance> tolerances) {
        for (int output = 0; output < tolerances.size(); output++) {
            double bound = certificate.bounds().get(output).value();
            if (!(bound <= tolerances.get(output).amount())) {
                return new ErrorVerdict.Failed("its error may reach " + Wording.number(bound, 2), List.of());
            }
        }
        return new ErrorVerdict.Unproved(certificate);
    }

    /**
     * The model's certificate, widened by how far the network in float32 is seen to stray from the model. Nothing
     * measured is a guarantee, so it is {@code sampled} unless it was {@code statistical}.
     *
     * @param tolerances none for a model that was fitted
     * @param model the outputs of the model itself
     */
    ErrorVerdict measured(
            Certificate original,
            List<Tolerance> tolerances,
            Network network,
            double[][] points,
            UnaryOperator<double[][]> model) {
        double[][] expected = model.apply(points);
        double[][] values = Float32Evaluator.evaluate(network, points);
        double[] strays = new double[original.bounds().size()];
        Arrays.setAll(
                strays,
                output -> IntStream.range(0, points.length)
                        .mapToDouble(i -> Math.abs(values[i][output] - expected[i][output])
                                / (original.bounds().get(output).relative() ? Math.abs(expected[i][output]) : 1))
                        .max()
                        .orElseThrow());
        if (!Vectors.isFinite(strays)) {
            throw new OutOfReachException("In float32 the network's values overflow. Keep to float64.");
        }
        ErrorVerdict whole = judged(widened(original, strays, 1, points.length), tolerances);
        return whole instanceof ErrorVerdict.Failed && original.kind() == Certificate.Kind.PROVED
                ? judged(widened(original, strays, DISTANCE_KEPT, points.length), tolerances)
                : whole;
    }

    private static Certificate widened(Certificate original, double[] strays, double distanceKept, int points) {
        List<Certificate.Bound> bounds = new ArrayList<>();
        for (Certificate.Bound bound : original.bounds()) {
            double added = MARGIN * strays[bounds.size()];
            double kept = bound.value() - (1 - distanceKept) * bound.parts().getOrDefault(INPUTS, 0.0);
            bounds.add(new Certificate.Bound(
                    kept + added, bound.relative(), ImmutableMap.of("float64", kept, "float32", added)));
        }
        List<String> assumptions = new ArrayList<>(original.assumptions());
        assumptions.add("float32 changes the outputs about as it did at " + Wording.count(points)
                + " points. The bound adds " + MARGIN + " times the largest change there, which is no guarantee.");
        return new Certificate(
                original.kind() == Certificate.Kind.STATISTICAL ? original.kind() : Certificate.Kind.SAMPLED,
                bounds,
                original.distance() * distanceKept,
                assumptions,
                original.bands());
    }
}
