package dev.epsnet.cli;

import com.google.common.primitives.Doubles;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.flags.CountConverter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sample",
        header = "Write random points of a problem's manifold, with the target's true values.",
        description = "Points are uniform in the manifold's parameters.%n")
final class SampleCommand extends TableCommand {
    @Parameters(paramLabel = "PROBLEM.json", description = "The manifold and the target.")
    private Path problemFile = Path.of("");

    @Option(
            names = {"-n", "--rows"},
            paramLabel = "N",
            converter = CountConverter.class,
            description = "How many points. Default: ${DEFAULT-VALUE}.")
    private long rows = 1000;

    @Option(names = "--seed", paramLabel = "S", description = "The source of the points. Default: ${DEFAULT-VALUE}.")
    private long seed;

    @Option(
            names = "--label-noise",
            paramLabel = "SD",
            description = "Add Gaussian noise of this standard deviation to the values.")
    private double noise;

    @Override
    CommandReport run(Epsnet epsnet, Terminal terminal) {
        if (!(noise >= 0 && Double.isFinite(noise))) {
            throw new BadInputException("--label-noise must be zero or more, not " + Wording.number(noise) + ".");
        }
        Epsnet.Samples samples = epsnet.sample(Epsnet.readProblem(problemFile), seed, noise);
        List<String> columns = Stream.concat(samples.inputs().stream(), samples.outputs().stream())
                .toList();
        Map<String, Object> json = writeTable(
                terminal,
                List.of(problemFile),
                columns,
                sink -> samples.rows().limit(rows).forEachOrdered(row -> sink.accept(Doubles.asList(row))));
        json.put("rows", rows);
        return new CommandReport(json, "");
    }
}
