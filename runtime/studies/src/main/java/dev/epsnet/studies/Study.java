package dev.epsnet.studies;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import java.util.Locale;
import java.util.Set;

/**
 * The experiments. Each builds and runs real networks.
 *
 * <pre>{@code
 * Findings findings = Study.RATE.run(Laboratory.create(), Plan.DEFAULTS.withConstructions("compact"));
 * }</pre>
 */
public enum Study {
    /** Size and depth against the tolerance. */
    RATE,
    /** Size against the number of inputs. */
    AMBIENT,
    /** Error and dimension when the inputs are noisy. */
    NOISE,
    /** Squared error against the number of noisy samples. */
    GENERALIZATION,
    /** Rounding under angular and integer token addresses. */
    ADDRESSING;

    /** Its name on the command line. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Study labelled(String label) {
        return Wording.chosen("study", label, values(), Study::label);
    }

    /**
     * Runs it. A run that is refused is left out, with its reason, unless all are.
     *
     * @throws BadInputException if the plan changes something that this study does not have
     */
    public Findings run(Laboratory laboratory, Plan plan) {
        for (Plan.PlanPart part : plan.given()) {
            if (lacks().contains(part)) {
                throw new BadInputException("The study " + label() + " does not take " + part.flag() + ".");
            }
        }
        return switch (this) {
            case RATE -> new RateExperiment(laboratory, plan).run();
            case AMBIENT -> new AmbientExperiment(laboratory, plan).run();
            case NOISE -> new NoiseExperiment(laboratory, plan).run();
            case GENERALIZATION -> new GeneralizationExperiment(laboratory, plan).run();
            case ADDRESSING -> new AddressingExperiment(laboratory, plan).run();
        };
    }

    private Set<Plan.PlanPart> lacks() {
        return switch (this) {
            case RATE, ADDRESSING -> Set.of(Plan.PlanPart.AMBIENTS, Plan.PlanPart.SAMPLES);
            case AMBIENT, NOISE -> Set.of(Plan.PlanPart.SAMPLES);
            case GENERALIZATION -> Set.of(Plan.PlanPart.EPSILONS);
        };
    }
}
