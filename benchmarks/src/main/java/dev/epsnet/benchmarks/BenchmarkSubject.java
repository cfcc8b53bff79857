package dev.epsnet.benchmarks;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.primitives.Doubles;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.runtime.Epsnet;
import java.nio.file.Path;
import java.util.List;

/**
 * What is measured: a saved model, or a problem file with some of its keys replaced.
 *
 * @param settings each of the form {@code KEY=VALUE}
 */
record BenchmarkSubject(Path file, List<String> settings) {
    private static final String MODEL_SUFFIX = ".epsnet";

    /** Reads {@code FILE;KEY=VALUE;...}, which is one parameter to JMH. */
    static BenchmarkSubject parse(String text) {
        List<String> parts = Splitter.on(';').splitToList(text);
        return new BenchmarkSubject(Path.of(parts.get(0)), parts.subList(1, parts.size()));
    }

    Model model(Epsnet epsnet) {
        return file.toString().endsWith(MODEL_SUFFIX) && settings.isEmpty()
                ? epsnet.load(file)
                : epsnet.build(problem());
    }

    Problem problem() {
        Problem problem = Epsnet.readProblem(file);
        for (String setting : settings) {
            List<String> sides = Splitter.on('=').limit(2).splitToList(setting);
            if (sides.size() < 2) {
                throw new BadInputException("A setting is KEY=VALUE, not '" + setting + "'.");
            }
            Double number = Doubles.tryParse(sides.get(1));
            problem = Problem.from(problem.spec().with(sides.get(0), number == null ? sides.get(1) : number));
        }
        return problem;
    }

    /** The file's name without its suffix, and then the settings. */
    String label() {
        String name = MoreFiles.getNameWithoutExtension(file);
        return settings.isEmpty() ? name : name + " " + String.join(" ", settings);
    }
}
