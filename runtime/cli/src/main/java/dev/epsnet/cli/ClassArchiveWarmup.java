package dev.epsnet.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the usual commands once, in a folder of its own, so that the launcher can archive the classes that they load. */
public final class ClassArchiveWarmup {
    private static final String PROBLEM = """
            {"manifold": {"type": "parametric", "parameters": {"t": [0, "2*pi"]}, "periodic": ["t"],
                          "coordinates": ["cos(t)", "sin(t)"]},
             "target": "sin(t)", "epsilon": 1e-3}
            """;

    private ClassArchiveWarmup() {}

    /** Takes the folder. */
    public static void main(String[] arguments) throws IOException {
        String problem = Files.writeString(Path.of(arguments[0], "problem.json"), PROBLEM)
                .toString();
        String model = Path.of(arguments[0], "model.epsnet").toString();
        String points = Path.of(arguments[0], "points.csv").toString();
        Terminal silent =
                new Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, false);
        Main.run(silent, "build", "--target=x*exp(y)", "--box=x=0:1", "--box=y=0:1", "--epsilon=1e-3", "-o", model);
        Main.run(silent, "build", problem, "-o", model, "--json");
        Main.run(silent, "sample", problem, "-n", "100", "-o", points);
        Main.run(silent, "predict", model, points, "-o", points + ".out");
        Main.run(silent, "inspect", model);
        Main.run(silent, "verify", model);
        Main.run(silent, "export", model, "-o", model + ".onnx");
        Main.run(silent, "dimension", points);
        Main.run(silent, "fit", points, "--target=f", "-o", model);
        Main.run(silent, "predict", model, points, "--interval=0.9");
    }
}
