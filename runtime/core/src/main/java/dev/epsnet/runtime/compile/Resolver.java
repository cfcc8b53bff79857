package dev.epsnet.runtime.compile;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Problem;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Task;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.geometry.Domain;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.runtime.model.Targets;
import dev.epsnet.runtime.plugin.Catalog;
import dev.epsnet.runtime.plugin.Chosen;
import dev.epsnet.runtime.plugin.Kind;
import dev.epsnet.runtime.plugin.Mention;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Turns the names and formulas of a problem into extensions and programs, and refuses what makes no sense. */
public final class Resolver {
    private static final String AUTOMATIC = "auto";
    private static final String DEFAULT_BACKBONE = "deep-relu";
    private static final String DEFAULT_ACTIVATION = "relu";

    private final Catalog catalog;
    private final Workers workers;
    private final Progress progress;

    public Resolver(Catalog catalog, Workers workers, Progress progress) {
        this.catalog = catalog;
        this.workers = workers;
        this.progress = progress;
    }

    /** The problem's target on its manifold. */
    public TargetFunction function(Problem problem) {
        Manifold manifold = manifold(problem).extension();
        return new TargetFunction(new Domain(manifold), Targets.of(problem, manifold));
    }

    /** The class that the problem names. */
    public Optional<FunctionClass> functionClass(Problem problem) {
        return new Choices(problem).functionClass().map(Chosen::extension);
    }

    /** A circuit that a program wrote, as the ReLU network of the named backbone. */
    public Backbone.Lowering lower(Circuit circuit, List<Interval> inputRanges, String backbone) {
        if (inputRanges.size() != circuit.inputs() || !inputRanges.stream().allMatch(Interval::isBounded)) {
            throw new BadInputException("The circuit needs a finite range for each of its "
                    + Wording.count(circuit.inputs(), "input.", "inputs."));
        }
        Choices choices = new Choices(Problem.from(Spec.EMPTY));
        return choices.make(Kind.BACKBONE, backbone)
                .extension()
                .lower(
                        circuit,
                        inputRanges,
                        choices.make(Kind.ACTIVATION, DEFAULT_ACTIVATION).extension());
    }

    /** What the problem asks of a construction, with every name and option in it checked. */
    public Task task(Problem problem, BuildOptions options) {
        return resolve(problem, options).task();
    }

    Job resolve(Problem problem, BuildOptions options) {
        Chosen<Manifold> manifold = manifold(problem);
        Choices choices = new Choices(problem);
        Chosen<Backbone> backbone =
                choices.make(Kind.BACKBONE, choices.named(Kind.BACKBONE).orElse(DEFAULT_BACKBONE));
        Chosen<Activation> activation =
                choices.make(Kind.ACTIVATION, choices.named(Kind.ACTIVATION).orElse(DEFAULT_ACTIVATION));
        Optional<Chosen<FunctionClass>> functionClass = choices.functionClass();
        Optional<String> named = choices.named(Kind.CONSTRUCTION).filter(name -> !name.equals(AUTOMATIC));
        List<Chosen<Construction>> constructions = named.map(name -> List.of(choices.make(Kind.CONSTRUCTION, name)))
                .orElseGet(() -> automatic(choices));
        problem.options().requireKeysAmong(choices.declared);
        Task task = new Task(
                manifold.extension(),
                Targets.of(problem, manifold.extension()),
                problem.tolerances(),
                functionClass.map(Chosen::extension),
                options.maxWeights(),
                options.seed(),
                new NetworkRealiser(backbone.extension(), workers),
                workers,
                progress);
        return new Job(
                task,
                manifold.choice(),
                applicable(new Pairing(catalog).realisable(constructions, backbone), task),
                backbone,
                activation,
                functionClass.map(Chosen::choice));
    }

    private Chosen<Manifold> manifold(Problem problem) {
        return catalog.manifold(problem.spec().get("manifold"), problem.definitions());
    }

    private List<Chosen<Construction>> automatic(Choices choices) {
        return new Pairing(catalog)
                .withDefaults(Kind.CONSTRUCTION)
                .filter(chosen -> chosen.extension().automaticTurn().isPresent())
                .map(chosen -> chosen.choice().name())
                .map(name -> choices.make(Kind.CONSTRUCTION, name))
                .sorted(Comparator.comparingInt(
                        chosen -> chosen.extension().automaticTurn().orElseThrow()))
                .toList();
    }

    private static List<Chosen<Construction>> applicable(List<Chosen<Construction>> constructions, Task task) {
        List<Chosen<Construction>> applicable = new ArrayList<>();
        StringJoiner objections = new StringJoiner(" ");
        for (Chosen<Construction> construction : constructions) {
            construction
                    .extension()
                    .objection(task)
                    .ifPresentOrElse(
                            objection -> objections.add("The construction "
                                    + construction.choice().name() + " does not apply: " + objection + "."),
                            () -> applicable.add(construction));
        }
        if (applicable.isEmpty()) {
            throw new OutOfReachException(objections.toString());
        }
        return applicable;
    }

    /** Makes the extensions that a problem names, handing each the options that it declares. */
    private final class Choices {
        private final Problem problem;
        private final Set<String> declared = new TreeSet<>();

        Choices(Problem problem) {
            this.problem = problem;
        }

        Optional<String> named(Kind<?> kind) {
            return problem.spec().find(kind.label()).map(Spec::text);
        }

        Optional<Chosen<FunctionClass>> functionClass() {
            return named(Kind.FUNCTION_CLASS).map(name -> make(Kind.FUNCTION_CLASS, name));
        }

        <T> Chosen<T> make(Kind<T> kind, String given) {
            Mention mention = Mention.of(given);
            List<String> names = catalog.find(kind, mention.name()).options().stream()
                    .map(Option::name)
                    .toList();
            declared.addAll(names);
            Spec options = problem.options().keeping(names::contains).at(mention.name());
            if (mention.value().isPresent()) {
                if (names.isEmpty()) {
                    throw new BadInputException(
                            "The " + kind.label() + " " + mention.name() + " takes no value after ':'.");
                }
                options = options.with(names.get(0), mention.value().get());
            }
            return catalog.create(kind, mention.name(), options, problem.definitions());
        }
    }
}
