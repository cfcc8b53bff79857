package dev.epsnet.studies;

import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * What a user changes in a study. Whatever is empty is the study's own choice.
 *
 * @param functionClass overrides the problem's
 * @param epsilons the tolerances, which are put loosest first
 * @param ambients the numbers of inputs
 * @param samples the numbers of rows to learn from
 * @param seeds how many times each run is made, with seeds from 0
 */
public record Plan(
        Optional<Problem> problem,
        Optional<String> functionClass,
        List<String> constructions,
        List<Double> epsilons,
        List<Integer> ambients,
        List<Integer> samples,
        OptionalInt seeds) {
    public static final Plan DEFAULTS = new Plan(
            Optional.empty(), Optional.empty(), List.of(), List.of(), List.of(), List.of(), OptionalInt.empty());

    private static final int MOST_SEEDS = 1_000;
    private static final int MOST_AMBIENT = 4_096;
    private static final int LEAST_SAMPLES = 10;
    private static final int MOST_SAMPLES = 10_000_000;

    /** A part of a plan, named as on the command line. */
    enum PlanPart {
        PROBLEM,
        CLASS,
        CONSTRUCTION,
        EPSILONS,
        AMBIENTS,
        SAMPLES,
        SEEDS;

        String flag() {
            return "--" + name().toLowerCase(Locale.ROOT);
        }
    }

    public Plan {
        constructions = constructions.stream().distinct().toList();
        epsilons = epsilons.stream()
                .map(epsilon -> Tolerance.absolute(epsilon).amount())
                .distinct()
                .sorted(Comparator.reverseOrder())
                .toList();
        ambients = within(PlanPart.AMBIENTS, ambients, 1, MOST_AMBIENT);
        samples = within(PlanPart.SAMPLES, samples, LEAST_SAMPLES, MOST_SAMPLES);
        within(PlanPart.SEEDS, seeds.stream().boxed().toList(), 1, MOST_SEEDS);
    }

    private static List<Integer> within(PlanPart part, List<Integer> counts, int least, int most) {
        for (int count : counts) {
            if (count < least || count > most) {
                String message = part.flag() + " must be from " + least + " to " + Wording.count(most) + ", not "
                        + Wording.count(count) + ".";
                throw count > most ? new OutOfReachException(message) : new BadInputException(message);
            }
        }
        return counts.stream().distinct().sorted().toList();
    }

    public Plan withProblem(Problem own) {
        return new Plan(Optional.of(own), functionClass, constructions, epsilons, ambients, samples, seeds);
    }

    public Plan withConstructions(String... names) {
        return new Plan(problem, functionClass, List.of(names), epsilons, ambients, samples, seeds);
    }

    public Plan withEpsilons(Double... tolerances) {
        return new Plan(problem, functionClass, constructions, List.of(tolerances), ambients, samples, seeds);
    }

    public Plan withAmbients(Integer... counts) {
        return new Plan(problem, functionClass, constructions, epsilons, List.of(counts), samples, seeds);
    }

    public Plan withSamples(Integer... counts) {
        return new Plan(problem, functionClass, constructions, epsilons, ambients, List.of(counts), seeds);
    }

    public Plan withSeeds(int count) {
        return new Plan(problem, functionClass, constructions, epsilons, ambients, samples, OptionalInt.of(count));
    }

    Set<PlanPart> given() {
        List<Boolean> absent = List.of(
                problem.isEmpty(),
                functionClass.isEmpty(),
                constructions.isEmpty(),
                epsilons.isEmpty(),
                ambients.isEmpty(),
                samples.isEmpty(),
                seeds.isEmpty());
        Set<PlanPart> given = EnumSet.allOf(PlanPart.class);
        given.removeIf(part -> absent.get(List.of(PlanPart.values()).indexOf(part)));
        return given;
    }

    Problem problemOr(Problem usual) {
        Problem chosen = problem.orElse(usual);
        return functionClass.map(chosen::functionClass).orElse(chosen);
    }

    /** The problem with the one tolerance that a study of something else holds fixed. */
    Problem atOneTolerance(Problem chosen) {
        if (epsilons.size() > 1) {
            throw new BadInputException("This study holds the tolerance fixed, so --epsilons takes one value.");
        }
        return epsilons.isEmpty() ? chosen : ProblemVariations.within(chosen, epsilons.get(0));
    }

    static <T> List<T> or(List<T> given, Collection<T> usual) {
        return given.isEmpty() ? List.copyOf(usual) : given;
    }
}
