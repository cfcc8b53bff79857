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
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Function;

/**
 * Finds the smallest network that can be certified. Each construction drafts within the size of the best so far, so
 * one that is going to lose stops early. The smallest draft is then checked, and on a miss is refined and takes its
 * place in line again.
 */
final class ConstructionSelector {
    static final int MAX_REFINEMENTS = 16;

    private final ResolvedProblem resolved;
    private final NetworkCertifier certifier;

    ConstructionSelector(ResolvedProblem resolved, NetworkCertifier certifier) {
        this.resolved = resolved;
        this.certifier = certifier;
    }

    record CertifiedCandidate(CandidateNetwork candidate, Certificate certificate) {}

    /** A network was made, but its check did not go through. */
    static final class UncertifiedException extends RuntimeException {
        private UncertifiedException(String message) {
            super(message);
        }

        @Override
        public String getMessage() {
            return requireNonNull(super.getMessage());
        }
    }

    CertifiedCandidate run(Task task) {
        List<RuntimeException> failures = new ArrayList<>();
        List<ChosenExtension<Construction>> waiting = resolved.constructions();
        while (!waiting.isEmpty()) {
            SelectionRound round = new SelectionRound(task, failures);
            waiting.forEach(round::enter);
            Optional<CertifiedCandidate> winner = round.certifySmallest();
            if (winner.isPresent()) {
                return winner.get();
            }
            // Those that stopped for a rival's sake get their chance, now that it has failed.
            waiting = round.outbid;
        }
        throw failures.stream()
                .filter(UncertifiedException.class::isInstance)
                .findFirst()
                .orElse(failures.get(failures.size() - 1));
    }

    /** The size of some network that passes the quick checks, if there is one. Nothing is proved of it. */
    OptionalLong probe(Task task) {
        for (ChosenExtension<Construction> construction : resolved.constructions()) {
            try {
                CandidateNetwork candidate = draft(task, construction);
                certifier.screen(task, candidate);
                return OptionalLong.of(candidate.weights());
            } catch (OutOfReachException refusal) {
                // The next construction may still manage.
            }
        }
        return OptionalLong.empty();
    }

    private CandidateNetwork draft(Task task, ChosenExtension<Construction> construction) {
        return certifier.plan(task, construction, construction.extension().draft(certifier.budgeted(task)), 0);
    }

    /** The first to draft in a round has the task's own limit, and so never comes back for another. */
    private final class SelectionRound {
        private final Task task;
        private final List<RuntimeException> failures;
        private final Queue<CandidateNetwork> line =
                new PriorityQueue<>(Comparator.comparingLong(CandidateNetwork::weights));
        private final List<ChosenExtension<Construction>> limitedByRival = new ArrayList<>();
        private final List<ChosenExtension<Construction>> outbid = new ArrayList<>();

        SelectionRound(Task task, List<RuntimeException> failures) {
            this.task = task;
            this.failures = failures;
        }

        void enter(ChosenExtension<Construction> construction) {
            if (!line.isEmpty()) {
                limitedByRival.add(construction);
            }
            try {
                line.add(draft(
                        line.isEmpty()
                                ? task
                                : task.withMaxWeights(line.element().weights()),
                        construction));
            } catch (OutOfReachException refusal) {
                drop(construction, refusal);
            }
        }

        Optional<CertifiedCandidate> certifySmallest() {
            while (!line.isEmpty()) {
                CandidateNetwork candidate = line.remove();
                try {
                    ErrorVerdict verdict;
                    try {
                        verdict = certifier.certify(task, candidate);
                    } catch (OutOfReachException refusal) {
                        line.add(successor(task, candidate, Construction.Draft::fallback)
                                .orElseThrow(() -> refusal));
                        continue;
                    }
                    if (verdict instanceof ErrorVerdict.Certified certified) {
                        return Optional.of(new CertifiedCandidate(candidate, certified.certificate()));
                    }
                    line.add(refined(task, candidate, (ErrorVerdict.Failed) verdict));
                } catch (OutOfReachException refusal) {
                    drop(candidate.construction(), refusal);
                } catch (UncertifiedException failure) {
                    failures.add(failure);
                }
            }
            return Optional.empty();
        }

        private void drop(ChosenExtension<Construction> construction, OutOfReachException refusal) {
            if (limitedByRival.contains(construction)) {
                outbid.add(construction);
            } else {
                failures.add(refusal);
            }
        }
    }

    private Optional<CandidateNetwork> successor(
            Task task, CandidateNetwork candidate, Function<Construction.Draft, Optional<Construction.Draft>> next) {
        return Optional.of(candidate.draft())
                .filter(draft -> candidate.refinements() < MAX_REFINEMENTS)
                .flatMap(next)
                .map(draft -> certifier.plan(task, candidate.construction(), draft, candidate.refinements() + 1));
    }

    private CandidateNetwork refined(Task task, CandidateNetwork candidate, ErrorVerdict.Failed failure) {
        return successor(
                        task,
                        candidate,
                        draft -> failure.misses().isEmpty() ? Optional.empty() : draft.refined(failure.misses()))
                .orElseThrow(() -> new UncertifiedException(
                        certifier.proves(candidate)
                                ? "The proof did not go through: " + failure.reason()
                                        + ". Use --certificate sampled to build without a proof."
                                : "No network was found that stays within the tolerance: " + failure.reason() + "."));
    }
}
