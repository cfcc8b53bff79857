package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Task;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.ramps.RampProof;
import dev.epsnet.runtime.internal.model.BuiltModel;
import dev.epsnet.runtime.internal.model.TargetReader;
import dev.epsnet.runtime.internal.plugin.ChosenExtension;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import dev.epsnet.runtime.internal.plugin.ExtensionReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Turns the names and formulas of a problem into extensions and programs, and refuses what makes no sense. */
public record ProblemResolver(ExtensionCatalog catalog, Workers workers, Progress progress) {
    private static final String AUTOMATIC = "auto";
    private static final String DEFAULT_BACKBONE = "deep-relu";
    private static final String DEFAULT_ACTIVATION = "relu";

    /** The problem's target on its manifold. */
    public TargetFunction function(Problem problem) {
        Manifold manifold = catalog.manifold(problem).extension();
        return new TargetFunction(new ManifoldDomain(manifold), TargetReader.of(problem, manifold));
    }

    /** The class that the problem names. */
    public Optional<FunctionClass> functionClass(Problem problem) {
        return new ExtensionChoices(problem).functionClass().map(ChosenExtension::extension);
    }

    /** A circuit that a program wrote, as the ReLU network of the named backbone. */
    public Backbone.Lowering lower(Circuit circuit, List<Interval> inputRanges, String backbone) {
        if (inputRanges.size() != circuit.inputs() || !inputRanges.stream().allMatch(Interval::isBounded)) {
            throw new BadInputException("The circuit needs a finite range for each of its "
                    + Wording.count(circuit.inputs(), "input.", "inputs."));
        }
        ExtensionChoices choices = new ExtensionChoices(Problem.from(Spec.EMPTY));
        Activation relu =
                choices.make(ExtensionKind.ACTIVATION, DEFAULT_ACTIVATION).extension();
        return choices.make(ExtensionKind.BACKBONE, backbone).extension().lower(circuit, inputRanges, relu);
    }

    /** What the problem asks of a construction, with every name and option in it checked. */
    public Task task(Problem problem, BuildOptions options) {
        return resolve(problem, options).task();
    }

    /** What a model was built for. Its construction is not made, so that plugin need not be installed. */
    Task task(BuiltModel model, BuildOptions options) {
        model.recipe()
                .functionClass()
                .ifPresent(choice -> catalog.requireInstalled(ExtensionKind.FUNCTION_CLASS, choice));
        Target target = model.target();
        RampProof.require(new TargetFunction(new ManifoldDomain(model.manifold()), target), model.tolerances());
        return task(
                model.problem(), model.manifold(), target, functionClass(model.problem()), model.backbone(), options);
    }

    /** Whether the construction and the class that made the model are installed. */
    boolean canRebuild(BuiltModel model) {
        Recipe recipe = model.recipe();
        return catalog.offers(ExtensionKind.CONSTRUCTION, recipe.construction())
                && recipe.functionClass().stream()
                        .allMatch(choice -> catalog.offers(ExtensionKind.FUNCTION_CLASS, choice));
    }

    private Task task(
            Problem problem,
            Manifold manifold,
            Target target,
            Optional<FunctionClass> functionClass,
            Backbone backbone,
            BuildOptions options) {
        return new Task(
                manifold,
                target,
                RampProof.remaining(target, problem.tolerances()),
                functionClass,
                options.maxWeights(),
                options.seed(),
                new NetworkRealiser(backbone, workers),
                workers,
                progress);
    }

    ResolvedProblem resolve(Problem problem, BuildOptions options) {
        ChosenExtension<Manifold> manifold = catalog.manifold(problem);
        ExtensionChoices choices = new ExtensionChoices(problem);
        ChosenExtension<Backbone> backbone = choices.make(
                ExtensionKind.BACKBONE, choices.named(ExtensionKind.BACKBONE).orElse(DEFAULT_BACKBONE));
        ChosenExtension<Activation> activation = choices.make(
                ExtensionKind.ACTIVATION,
                choices.named(ExtensionKind.ACTIVATION).orElse(DEFAULT_ACTIVATION));
        Optional<ChosenExtension<FunctionClass>> functionClass = choices.functionClass();
        Optional<String> named = choices.named(ExtensionKind.CONSTRUCTION).filter(name -> !name.equals(AUTOMATIC));
        List<ChosenExtension<Construction>> constructions = named.map(
                        name -> List.of(choices.make(ExtensionKind.CONSTRUCTION, name)))
                .orElseGet(() -> automatic(choices));
        problem.options().requireKeysAmong(choices.declared);
        Target target = TargetReader.of(
                problem,
                manifold.extension(),
                branched -> new RampSearch(problem, manifold.extension(), branched, options.precision()).run());
        Task task = task(
                problem,
                manifold.extension(),
                target,
                functionClass.map(ChosenExtension::extension),
                backbone.extension(),
                options);
        return new ResolvedProblem(
                task,
                manifold.choice(),
                applicable(new BackboneCompatibility(catalog).realisable(constructions, backbone), task),
                backbone,
                activation,
                functionClass.map(ChosenExtension::choice));
    }

    private List<ChosenExtension<Construction>> automatic(ExtensionChoices choices) {
        return new BackboneCompatibility(catalog)
                .withDefaults(ExtensionKind.CONSTRUCTION)
                .filter(chosen -> chosen.extension().automaticTurn().isPresent())
                .map(chosen -> chosen.choice().name())
                .map(name -> choices.make(ExtensionKind.CONSTRUCTION, name))
                .sorted(Comparator.comparingInt(
                        chosen -> chosen.extension().automaticTurn().orElseThrow()))
                .toList();
    }

    private static List<ChosenExtension<Construction>> applicable(
            List<ChosenExtension<Construction>> constructions, Task task) {
        List<ChosenExtension<Construction>> applicable = new ArrayList<>();
        StringJoiner objections = new StringJoiner(" ");
        for (ChosenExtension<Construction> construction : constructions) {
            objection(construction.extension(), task)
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

    private static Optional<String> objection(Construction construction, Task task) {
        return task.manifold().isConstrained() && !construction.followsConstraints()
                ? Optional.of("it cannot follow a domain that 'where' cuts down, as compose and compact can")
                : construction.objection(task);
    }

    /** Makes the extensions that a problem names, handing each the options that it declares. */
    private final class ExtensionChoices {
        private final Problem problem;
        private final Set<String> declared = new TreeSet<>();

        ExtensionChoices(Problem problem) {
            this.problem = problem;
        }

        Optional<String> named(ExtensionKind<?> kind) {
            return problem.spec().find(kind.label()).map(Spec::text);
        }

        Optional<ChosenExtension<FunctionClass>> functionClass() {
            return named(ExtensionKind.FUNCTION_CLASS).map(name -> make(ExtensionKind.FUNCTION_CLASS, name));
        }

        <T> ChosenExtension<T> make(ExtensionKind<T> kind, String given) {
            ExtensionReference reference = ExtensionReference.of(given);
            List<String> names = catalog.optionNames(kind, reference.name());
            declared.addAll(names);
            Spec options = problem.options().keeping(names::contains).at(reference.name());
            if (reference.value().isPresent()) {
                if (names.isEmpty()) {
                    throw new BadInputException(
                            "The " + kind.label() + " " + reference.name() + " takes no value after ':'.");
                }
                options = options.with(names.get(0), reference.value().get());
            }
            return catalog.create(kind, reference.name(), options, problem.definitions());
        }
    }
}
