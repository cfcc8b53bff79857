package dev.epsnet.runtime.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.proof.ErrorVerdict;
import dev.epsnet.runtime.internal.plugin.ChosenExtension;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Finds the smallest network that can be certified. Each construction drafts within the size of the best so far, so
 * one that is going to lose stops early. The smallest draft is then checked, and on a miss is refined and takes its
 * place in line again.
 */
final class ConstructionSelector {
    static final int MAX_REFINEMENTS = 16;
    private static final int MAX_TRIAL_REFINEMENTS = 3;

    /** The work for a proof where there is something else to give: a rival's network, or a larger epsilon. */
    private static final long BRIEF_PROOF = 5_000_000_000L;

    /** The size to which a construction is followed once an earlier one has shown what can be reached. */
    private static final long BRIEF_WEIGHTS = 100_000;

    private final ResolvedProblem resolved;
    private final NetworkCertifier certifier;

    ConstructionSelector(ResolvedProblem resolved, NetworkCertifier certifier) {
        this.resolved = resolved;
        this.certifier = certifier;
    }

    record CertifiedCandidate(CandidateNetwork candidate, Certificate certificate) {}

    /**
     * The winner among the problem's constructions.
     *
     * @param hasOffer whether a construction that has failed can meet a larger epsilon
     * @throws OutOfReachException with each construction's cause, in the order in which they are tried
     */
    CertifiedCandidate run(Task task, Predicate<ChosenExtension<Construction>> hasOffer) {
        Map<ChosenExtension<Construction>, OutOfReachException> failures = new HashMap<>();
        Set<ChosenExtension<Construction>> cutShort = new HashSet<>();
        List<ChosenExtension<Construction>> waiting = resolved.constructions();
        while (!waiting.isEmpty()) {
            SelectionRound round = new SelectionRound(MAX_REFINEMENTS, failures);
            List<ChosenExtension<Construction>> rivalled = new ArrayList<>();
            for (ChosenExtension<Construction> construction : waiting) {
                Task limited = task;
                if (!round.line.isEmpty()) {
                    rivalled.add(construction);
                    limited = brief(task, round.line.element().weights());
                } else if (task.maxWeights() > BRIEF_WEIGHTS
                        && resolved.constructions().stream()
                                .takeWhile(other -> !other.equals(construction))
                                .anyMatch(hasOffer)) {
                    cutShort.add(construction);
                    limited = brief(task, BRIEF_WEIGHTS);
                }
                round.enter(construction, limited);
            }
            Optional<CertifiedCandidate> winner = round.certifySmallest();
            if (winner.isPresent()) {
                return winner.get();
            }
            // Those that were limited for a rival's sake get their chance, now that it has failed.
            waiting = rivalled;
        }
        OutOfReachException first =
                requireNonNull(failures.get(resolved.constructions().get(0)));
        StringBuilder causes = new StringBuilder().append(first.getMessage());
        for (ChosenExtension<Construction> other :
                resolved.constructions().stream().skip(1).toList()) {
            String name = other.choice().name();
            causes.append(
                    cutShort.contains(other)
                            ? " A brief try with " + name + " failed too; --construction " + name + " tries for longer."
                            : " With " + name + ": "
                                    + requireNonNull(failures.get(other)).getMessage());
        }
        throw new OutOfReachException(causes.toString(), first);
    }

    private static Task brief(Task task, long weights) {
        return task.withMaxWeights(Math.min(weights, task.maxWeights())).withMaxProofWork(BRIEF_PROOF);
    }

    /** The weights of the construction's certified network, if a few refinements within the task's limits give one. */
    OptionalLong trial(ChosenExtension<Construction> construction, Task task) {
        SelectionRound round = new SelectionRound(MAX_TRIAL_REFINEMENTS, new HashMap<>());
        round.enter(construction, task);
        return round.certifySmallest().stream()
                .mapToLong(winner -> winner.candidate().weights())
                .findAny();
    }

    /** Drafts in line by size, each with the limits under which it was made. */
    private final class SelectionRound {
        private final int maxRefinements;
        private final Map<ChosenExtension<Construction>, OutOfReachException> failures;
        private final Map<ChosenExtension<Construction>, Task> tasks = new HashMap<>();
        private final Queue<CandidateNetwork> line =
                new PriorityQueue<>(Comparator.comparingLong(CandidateNetwork::weights));

        SelectionRound(int maxRefinements, Map<ChosenExtension<Construction>, OutOfReachException> failures) {
            this.maxRefinements = maxRefinements;
            this.failures = failures;
        }

        void enter(ChosenExtension<Construction> construction, Task task) {
            tasks.put(construction, task);
            try {
                line.add(certifier.plan(
                        task, construction, construction.extension().draft(certifier.budgeted(task)), 0));
            } catch (OutOfReachException refusal) {
                failures.put(construction, refusal);
            }
        }

        Optional<CertifiedCandidate> certifySmallest() {
            while (!line.isEmpty()) {
                CandidateNetwork candidate = line.remove();
                try {
                    Optional<CertifiedCandidate> winner = certifyOrRequeue(candidate);
                    if (winner.isPresent()) {
                        return winner;
                    }
                } catch (OutOfReachException refusal) {
                    failures.put(candidate.construction(), refusal);
                }
            }
            return Optional.empty();
        }

        private Optional<CertifiedCandidate> certifyOrRequeue(CandidateNetwork candidate) {
            Task task = requireNonNull(tasks.get(candidate.construction()));
            ErrorVerdict verdict;
            try {
                verdict = certifier.certify(task, candidate);
            } catch (OutOfReachException refusal) {
                line.add(
                        successor(task, candidate, Construction.Draft::fallback).orElseThrow(() -> refusal));
                return Optional.empty();
            }
            if (verdict instanceof ErrorVerdict.Certified certified) {
                return Optional.of(new CertifiedCandidate(candidate, certified.certificate()));
            }
            ErrorVerdict.Failed failure = (ErrorVerdict.Failed) verdict;
            String check = certifier.proves(candidate)
                    ? "The proof did not go through: "
                    : "No network was found that stays within the tolerance: ";
            line.add(successor(
                            task,
                            candidate,
                            draft -> failure.misses().isEmpty() ? Optional.empty() : draft.refined(failure.misses()))
                    .orElseThrow(() -> new OutOfReachException(check + failure.reason() + ".")));
            return Optional.empty();
        }

        private Optional<CandidateNetwork> successor(
                Task task,
                CandidateNetwork candidate,
                Function<Construction.Draft, Optional<Construction.Draft>> next) {
            return Optional.of(candidate.draft())
                    .filter(draft -> candidate.refinements() < maxRefinements)
                    .flatMap(next)
                    .map(draft -> certifier.plan(task, candidate.construction(), draft, candidate.refinements() + 1));
        }
    }
}
