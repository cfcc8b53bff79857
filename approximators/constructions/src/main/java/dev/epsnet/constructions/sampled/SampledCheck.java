package dev.epsnet.constructions.sampled;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.proof.ErrorVerdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What a search can say of a network that has no proof: a {@code sampled} certificate, or that a claim is false. */
public final class SampledCheck {
    /** A sampled error must stay within this part of the tolerance, since a search never finds quite the worst. */
    public static final double SAFE_SHARE = 0.8;

    /** A sampled bound from another machine or release came from other climbs, which may end this much lower. */
    private static final double BETWEEN_SEARCHES = 1.05;

    private final Task task;
    private final List<WorstPointSearch.ProbedError> peaks;
    private final Supplier<DistanceSearch> distanceSearch;

    /**
     * Searches for the largest error.
     *
     * @param network computes the circuit
     * @param landmarks places to look around closely, such as small patches
     */
    public SampledCheck(Task task, Circuit circuit, UnaryOperator<double[][]> network, List<Site> landmarks) {
        this.task = task;
        this.peaks = WorstPointSearch.peaks(task, circuit, network, landmarks);
        this.distanceSearch = () -> new DistanceSearch(
                task,
                network,
                peaks.stream()
                        .limit(2L * WorstPointSearch.FINALISTS)
                        .map(WorstPointSearch.ProbedError::probe)
                        .toList());
    }

    /** The sites at which the error is above that part of the tolerance, the worst first. */
    public List<Site> misses(double share) {
        return peaks.stream()
                .filter(trial -> !(trial.excess() <= share))
                .map(trial -> trial.probe().site())
                .toList();
    }

    /** The certificate, unless the error is above that part of the tolerance. */
    public ErrorVerdict certify(double share) {
        List<Site> misses = misses(share);
        if (!misses.isEmpty()) {
            return new ErrorVerdict.Failed(
                    "the error comes too close to the tolerance near "
                            + new ManifoldDomain(task.manifold()).describe(misses.get(0)),
                    misses);
        }
        double[] largest = WorstPointSearch.largestErrors(peaks);
        List<Certificate.Bound> bounds = IntStream.range(0, task.outputs())
                .mapToObj(output -> new Certificate.Bound(
                        largest[output], task.tolerances().get(output).relative(), Map.of()))
                .toList();
        return new ErrorVerdict.Unproved(new Certificate(
                Certificate.Kind.SAMPLED,
                bounds,
                distanceSearch.get().safeDistance(),
                List.of("The error between the points tried is no larger than at them. Nothing guarantees that.")));
    }

    /**
     * A site at which the certificate is false, if one is found. On the domain the error must be within the bound. Within
     * the certificate's distance of it, so must a conditional one, while a sampled one claims only the tolerance.
     */
    public Optional<Site> counterexample(Certificate claim) {
        boolean isSampled = claim.kind() == Certificate.Kind.SAMPLED;
        List<Tolerance> bounds = claim.bounds().stream()
                .map(bound -> new Tolerance(Math.max(Double.MIN_NORMAL, bound.value()), bound.relative()))
                .toList();
        double allowed = isSampled ? BETWEEN_SEARCHES : 1;
        return peaks.stream()
                .filter(peak -> IntStream.range(0, bounds.size())
                        .anyMatch(output -> !(peak.errors()[output]
                                <= allowed * bounds.get(output).amount())))
                .map(peak -> peak.probe().site())
                .findFirst()
                .or(() -> distanceSearch.get().missWithin(claim.distance(), isSampled ? task.tolerances() : bounds));
    }
}
