package dev.epsnet.cli;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.DryRun;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.runtime.internal.flags.CountConverter;
import dev.epsnet.runtime.internal.model.ModelMetadata;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "build",
        header = "Build a network that is within epsilon of a formula.",
        description = "Give a problem file, or --target, --box and --epsilon. Flags override the file.%n",
        footer = {
            "%nExamples:",
            "  epsnet build examples/franke.json -o franke.epsnet",
            "  epsnet build --target 'sin(3*x)*exp(y)' --box x=0:1 --box y=-1:1 --epsilon 1e-6 -o f.epsnet"
        })
final class BuildCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "PROBLEM.json",
            description = "The manifold, the target and the tolerance.")
    private @Nullable Path problemFile;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "MODEL.epsnet",
            description = "Where to write the model.")
    private @Nullable Path output;

    @Option(names = "--dry-run", description = "Only say how large the network would be, and write nothing.")
    private boolean dryRun;

    @Option(
            names = "--target",
            paramLabel = "[NAME=]FORMULA",
            description = "The function. Repeat it, with names, for several outputs.")
    private List<String> targets = new ArrayList<>();

    @Option(
            names = "--box",
            paramLabel = "NAME=LOW:HIGH",
            description = "An input and its range. Repeat it for each input.")
    private List<String> box = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "INEQUALITY",
            description = "Cuts the domain down, as in 'x^2 + y^2 <= 1'. May be repeated.")
    private List<String> where = new ArrayList<>();

    @Option(names = "--epsilon", paramLabel = "E", description = "The largest error allowed, in every output.")
    private @Nullable String epsilon;

    @Option(names = "--relative", description = "Take --epsilon as a fraction of the true value.")
    private boolean relative;

    @Option(names = "--define", paramLabel = "NAME=FORMULA", description = "A named formula. May be repeated.")
    private Map<String, String> definitions = new LinkedHashMap<>();

    @Option(
            names = "--construction",
            paramLabel = "NAME",
            description =
                    "compact, compose, taylor-grid, taylor-atlas, bumps, or auto for the smaller of the first two. Default: auto.")
    private @Nullable String construction;

    @Option(
            names = "--backbone",
            paramLabel = "NAME",
            description = "deep-relu, transformer or narrow-transformer. Default: deep-relu.")
    private @Nullable String backbone;

    @Option(names = "--activation", paramLabel = "NAME", description = "relu, or leaky-relu:SLOPE. Default: relu.")
    private @Nullable String activation;

    @Option(
            names = "--class",
            paramLabel = "NAME",
            description = "The target's smoothness, as in sobolev:3 or holder:2.5.")
    private @Nullable String functionClass;

    @Option(
            names = "--option",
            paramLabel = "KEY=VALUE",
            description = "An option of an extension; 'epsnet plugins' lists them.")
    private Map<String, String> options = new LinkedHashMap<>();

    @Option(
            names = "--certificate",
            paramLabel = "KIND",
            description = "proved, or sampled to skip the proof. Default: proved.")
    private @Nullable String certificate;

    @Option(
            names = "--precision",
            paramLabel = "TYPE",
            description = "float32 also keeps an export in float32 within epsilon. Default: ${DEFAULT-VALUE}.")
    private String precision = BuildOptions.DEFAULTS.precision().label();

    @Option(
            names = "--max-weights",
            paramLabel = "N",
            converter = CountConverter.class,
            description = "Refuse a larger network. Default: ${DEFAULT-VALUE}.")
    private long maxWeights = BuildOptions.DEFAULTS.maxWeights();

    @Option(
            names = "--seed",
            paramLabel = "S",
            description = "The source of random choices. Default: ${DEFAULT-VALUE}.")
    private long seed = BuildOptions.DEFAULTS.seed();

    @Override
    CommandReport run(Epsnet epsnet, Terminal terminal) {
        BuildOptions how = new BuildOptions(
                maxWeights,
                Optional.ofNullable(certificate).map(Certificate.Kind::labelled),
                seed,
                Precision.labelled(precision));
        if (dryRun) {
            DryRun size = epsnet.dryRun(problem(), how);
            return new CommandReport(ModelMetadata.of(size), DetailWording.of(size));
        }
        if (output == null) {
            throw new BadInputException("Say where to write the model, as in -o MODEL.epsnet, or use --dry-run.");
        }
        requireSafeOutput(output, Stream.ofNullable(problemFile).toList());
        Model model = epsnet.build(problem(), how);
        epsnet.save(model, output);
        String narrow = how.precision() == Precision.FLOAT32
                ? "It is within epsilon in float32 too: epsnet export " + output
                        + " -o MODEL.onnx --precision float32\n"
                : "";
        return new CommandReport(ModelMetadata.of(model), ModelSummary.ofBuild(model, output) + narrow);
    }

    private Problem problem() {
        if (problemFile == null && (targets.isEmpty() || box.isEmpty() || epsilon == null)) {
            throw new BadInputException("Give a problem file, or all of --target, --box and --epsilon.");
        }
        if (relative && epsilon == null) {
            throw new BadInputException("--relative needs --epsilon.");
        }
        Spec spec = problemFile == null
                ? Spec.EMPTY
                : Epsnet.readProblem(problemFile).spec();
        if (!box.isEmpty()) {
            spec = spec.with(
                    "manifold",
                    Manifolds.box(box.stream().map(BuildCommand::range).toList()));
        }
        if (!where.isEmpty()) {
            spec = spec.with("manifold", Manifolds.where(spec.get("manifold"), where.toArray(String[]::new)));
        }
        Problem problem = withTargets(Problem.from(spec.keeping(key -> targets.isEmpty() || !key.equals("target"))));
        for (Map.Entry<String, String> definition : definitions.entrySet()) {
            problem = problem.define(definition.getKey().strip(), definition.getValue());
        }
        for (Map.Entry<String, String> option : options.entrySet()) {
            problem = problem.option(option.getKey(), option.getValue());
        }
        problem = epsilon == null
                ? problem
                : problem.epsilon(new Tolerance(Spec.of(epsilon).at("--epsilon").number(), relative));
        problem = construction == null ? problem : problem.construction(construction);
        problem = backbone == null ? problem : problem.backbone(backbone);
        problem = activation == null ? problem : problem.activation(activation);
        return functionClass == null ? problem : problem.functionClass(functionClass);
    }

    private Problem withTargets(Problem start) {
        Problem problem = start;
        Set<String> names = new HashSet<>();
        for (String target : targets) {
            // An '=' within parentheses belongs to the formula.
            String[] parts = target.matches("(?s)[^(]*=.*") ? target.split("=", 2) : new String[] {target};
            String name = parts.length == 2 ? parts[0].strip() : Problem.LONE_OUTPUT;
            if (!names.add(name)) {
                throw new BadInputException("Several targets each need their own name, as in --target 'area=x*y'.");
            }
            problem = problem.target(name, parts[parts.length - 1]);
        }
        return problem;
    }

    private static Manifolds.Range range(String given) {
        Matcher parts = Pattern.compile("([^=]+)=([^:]+):([^:]+)").matcher(given);
        if (!parts.matches()) {
            throw new BadInputException("--box takes NAME=LOW:HIGH, as in x=0:2*pi, not " + Wording.quote(given) + ".");
        }
        return Manifolds.range(parts.group(1).strip(), parts.group(2), parts.group(3));
    }
}
