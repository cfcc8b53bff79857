package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.proof.ErrorProver;
import dev.epsnet.runtime.internal.plugin.ChosenExtension;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds, after a refusal, what can be built instead. It offers only what a trial has built and certified with the same
 * options. Trials are limited in size and in work, so they are quick and always end the same way.
 */
final class ToleranceAdvisor {
    private static final long MAX_TRIAL_WEIGHTS = 300_000;

    /** Patches that are proved by cells take far longer for each weight, both to find and to prove. */
    private static final long MAX_TRIAL_WEIGHTS_OF_PATCHES = 30_000;

    private static final long MAX_TRIAL_PROOF_WORK = 1_000_000_000;
    private static final int DIGITS = 3;

    private final ResolvedProblem resolved;
    private final OutputScale scale;
    private final BuildOptions options;
    private final ConstructionSelector selector;

    /** The best offer of the first so many constructions. */
    private Optional<ToleranceOffer> best = Optional.empty();

    private int consulted;

    ToleranceAdvisor(ResolvedProblem resolved, OutputScale scale, BuildOptions options) {
        this(resolved, scale, options, new NetworkCertifier(resolved, scale, options));
    }

    ToleranceAdvisor(ResolvedProblem resolved, OutputScale scale, BuildOptions options, NetworkCertifier certifier) {
        this.resolved = resolved;
        this.scale = scale;
        this.options = options;
        this.selector = new ConstructionSelector(resolved, certifier);
    }

    /** A network of that many weights was certified at tolerances that many powers of ten above those asked for. */
    private record ToleranceOffer(int decades, long weights) {}

    /** Whether that construction, or one that is tried before it, can meet a larger epsilon. */
    boolean hasOffer(ChosenExtension<Construction> construction) {
        while (consulted <= resolved.constructions().indexOf(construction)) {
            consult(resolved.constructions().get(consulted++));
        }
        return best.isPresent();
    }

    /** A sentence, after a space, that says which larger epsilon can be reached; or nothing. */
    String offer() {
        resolved.constructions().forEach(this::hasOffer);
        // Another construction may give a smaller network than the one that was tried.
        return best.map(offer -> " An epsilon of " + describe(loosened(offer.decades()))
                        + " can be reached, with at most " + Wording.count(offer.weights(), "weight.", "weights."))
                .orElse("");
    }

    /** A sentence, after a space, that suggests doing without a proof if that works; or nothing. */
    String offerWithoutProof() {
        boolean wasToBeProved = !options.certificate().equals(Optional.of(Certificate.Kind.SAMPLED))
                && resolved.constructions().stream()
                        .anyMatch(each -> ErrorProver.covers(
                                resolved.task(), each.extension().proofMethod()));
        return wasToBeProved
                        && new ToleranceAdvisor(resolved, scale, options.withCertificate(Certificate.Kind.SAMPLED))
                                .builds()
                ? " With --certificate sampled it builds as it is, but without a proof."
                : "";
    }

    /** Whether a trial builds the problem as it is. */
    boolean builds() {
        return scale.decadesBelowResolution(resolved.task()) == 0
                && resolved.constructions().stream()
                        .anyMatch(each ->
                                trial(each, resolved.task().tolerances()).isPresent());
    }

    /** Bisects on the power of ten. If there is an offer already, the first trial is of the least that would beat it. */
    private void consult(ChosenExtension<Construction> construction) {
        int failing = Math.max(0, scale.decadesBelowResolution(resolved.task()) - 1);
        int beyond = best.map(ToleranceOffer::decades).orElseGet(this::decadesPastUse);
        int decades = best.isPresent() ? beyond - 1 : (failing + beyond) / 2;
        for (; beyond - failing > 1; decades = (failing + beyond) / 2) {
            OptionalLong weights = trial(construction, loosened(decades));
            if (weights.isPresent()) {
                beyond = decades;
                best = Optional.of(new ToleranceOffer(decades, weights.getAsLong()));
            } else {
                failing = decades;
            }
        }
    }

    /** One decade past the target's own size, where a constant would do; or where a relative tolerance reaches 1. */
    private int decadesPastUse() {
        int pastSize = (int) Math.min(300, Math.ceil(-Math.log10(scale.accuracy(resolved.task()))) + 2);
        return resolved.task().tolerances().stream()
                .mapToInt(tolerance ->
                        (int) Math.round((tolerance.relative() ? 0 : 300) - Math.log10(tolerance.amount())))
                .reduce(pastSize, Math::min);
    }

    private OptionalLong trial(ChosenExtension<Construction> construction, List<Tolerance> tolerances) {
        long weights = construction.extension().proofMethod() == Construction.ProofMethod.CELLS
                ? MAX_TRIAL_WEIGHTS_OF_PATCHES
                : MAX_TRIAL_WEIGHTS;
        return selector.trial(
                construction,
                resolved.task()
                        .withTolerances(tolerances)
                        .withMaxWeights(Math.min(options.maxWeights(), weights))
                        .withMaxProofWork(MAX_TRIAL_PROOF_WORK));
    }

    /** They are rounded to the digits that are shown, so that the number which a user copies is the one that was built. */
    private List<Tolerance> loosened(int decades) {
        return resolved.task().tolerances().stream()
                .map(tolerance -> new Tolerance(
                        Wording.rounded(tolerance.amount() * Math.pow(10, decades), DIGITS, RoundingMode.HALF_UP),
                        tolerance.relative()))
                .toList();
    }

    private String describe(List<Tolerance> tolerances) {
        List<String> amounts = tolerances.stream()
                .map(tolerance ->
                        Wording.number(tolerance.amount(), DIGITS) + (tolerance.relative() ? " (relative)" : ""))
                .toList();
        List<String> outputs = resolved.task().target().outputs();
        return Set.copyOf(amounts).size() == 1
                ? amounts.get(0)
                : String.join(
                        ", ",
                        IntStream.range(0, amounts.size())
                                .mapToObj(i -> amounts.get(i) + " for " + Wording.quote(outputs.get(i)))
                                .toList());
    }
}
