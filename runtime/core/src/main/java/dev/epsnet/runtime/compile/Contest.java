package dev.epsnet.runtime.compile;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.approximators.proof.Verdict;
import dev.epsnet.runtime.plugin.Chosen;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Finds the smallest network that can be certified. Each construction drafts within the size of the best so far, so
 * one that is going to lose stops early. The smallest draft is then checked, and on a miss is refined and takes its
 * place in line again.
 */
final class Contest {
    static final int MAX_REFINEMENTS = 16;

    private final Job job;
    private final Certifier certifier;

    Contest(Job job, Certifier certifier) {
        this.job = job;
        this.certifier = certifier;
    }

    record Winner(Candidate candidate, Certificate certificate) {}

    /** A network was made, but its check did not go through. */
    static final class Uncertified extends RuntimeException {
        private Uncertified(String message) {
            super(message);
        }

        @Override
        public String getMessage() {
            return requireNonNull(super.getMessage());
        }
    }

    Winner run(Task task) {
        List<RuntimeException> failures = new ArrayList<>();
        List<Chosen<Construction>> waiting = job.constructions();
        while (!waiting.isEmpty()) {
            Round round = new Round(task, failures);
            waiting.forEach(round::enter);
            Optional<Winner> winner = round.certifySmallest();
            if (winner.isPresent()) {
                return winner.get();
            }
            // Those that stopped for a rival's sake get their chance, now that it has failed.
            waiting = round.outbid;
        }
        throw failures.stream()
                .filter(Uncertified.class::isInstance)
                .findFirst()
                .orElse(failures.get(failures.size() - 1));
    }

    /** The size of some network that passes the quick checks, if there is one. Nothing is proved of it. */
    OptionalLong probe(Task task) {
        for (Chosen<Construction> construction : job.constructions()) {
            try {
                Candidate candidate = draft(task, construction);
                certifier.screen(task, candidate);
                return OptionalLong.of(candidate.weights());
            } catch (OutOfReachException refusal) {
                // The next construction may still manage.
            }
        }
        return OptionalLong.empty();
    }

    private Candidate draft(Task task, Chosen<Construction> construction) {
        return certifier.plan(task, construction, construction.extension().draft(certifier.budgeted(task)), 0);
    }

    /** The first to draft in a round has the task's own limit, and so never comes back for another. */
    private final class Round {
        private final Task task;
        private final List<RuntimeException> failures;
        private final Queue<Candidate> line = new PriorityQueue<>(Comparator.comparingLong(Candidate::weights));
        private final List<Chosen<Construction>> limitedByRival = new ArrayList<>();
        private final List<Chosen<Construction>> outbid = new ArrayList<>();

        Round(Task task, List<RuntimeException> failures) {
            this.task = task;
            this.failures = failures;
        }

        void enter(Chosen<Construction> construction) {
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

        Optional<Winner> certifySmallest() {
            while (!line.isEmpty()) {
                Candidate candidate = line.remove();
                try {
                    Verdict verdict = certifier.certify(task, candidate);
                    if (verdict instanceof Verdict.Certified certified) {
                        return Optional.of(new Winner(candidate, certified.certificate()));
                    }
                    line.add(refined(task, candidate, (Verdict.Failed) verdict));
                } catch (OutOfReachException refusal) {
                    drop(candidate.construction(), refusal);
                } catch (Uncertified failure) {
                    failures.add(failure);
                }
            }
            return Optional.empty();
        }

        private void drop(Chosen<Construction> construction, OutOfReachException refusal) {
            if (limitedByRival.contains(construction)) {
                outbid.add(construction);
            } else {
                failures.add(refusal);
            }
        }
    }

    private Candidate refined(Task task, Candidate candidate, Verdict.Failed failure) {
        Optional<Construction.Draft> better = failure.misses().isEmpty() || candidate.refinements() == MAX_REFINEMENTS
                ? Optional.empty()
                : candidate.draft().refined(failure.misses());
        return better.map(draft -> certifier.plan(task, candidate.construction(), draft, candidate.refinements() + 1))
                .orElseThrow(() -> new Uncertified(
                        certifier.proves(candidate)
                                ? "The proof did not go through: " + failure.reason()
                                        + ". Use --certificate sampled to build without a proof."
                                : "No network was found that stays within the tolerance: " + failure.reason() + "."));
    }
}
