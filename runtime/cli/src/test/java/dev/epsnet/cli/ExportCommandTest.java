package dev.epsnet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.spec.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportCommandTest {
    @TempDir
    Path folder;

    private Path build(String epsilon, String precision) {
        Path model = folder.resolve("model.epsnet");
        CommandRun.of(
                        "build",
                        "--target=sin(3*x)",
                        "--box=x=0:1",
                        "--epsilon",
                        epsilon,
                        "--precision",
                        precision,
                        "-o",
                        model)
                .result();
        return model;
    }

    @Test
    void theDefaultIsFloat64WithTheModelsOwnCertificate() {
        Path model = build("1e-8", "float64");
        Spec report = CommandRun.of("export", model, "-o", folder.resolve("any name"), "--json")
                .json();
        assertThat(report.get("precision").text()).isEqualTo("float64");
        assertThat(report.get("certificate"))
                .isEqualTo(CommandRun.of("inspect", model, "--json").json().get("certificate"));
        assertThat(folder.resolve("any name"))
                .hasSize((long) report.get("bytes").number());
    }

    @Test
    void theSolverProfileIsFloat32AndNamesItsOtherFiles() {
        Path file = folder.resolve("model.onnx");
        assertThat(CommandRun.of("export", build("1e-3", "float32"), "-o", file, "--profile", "solver")
                        .result())
                .contains("float32", "proved", file + ".bounds.json", file + ".neurons.json", "in_domain");
    }

    @Test
    void anExtensionMustNameAFormatUnlessOneIsGiven() {
        Path model = build("1e-3", "float64");
        for (String name : List.of("model.xyz", "model.json", "model.onnx.gz")) {
            Path file = folder.resolve(name);
            CommandRun.of("export", model, "-o", file).assertRefused(Main.BAD_INPUT, "The formats are: onnx.");
            assertThat(file).doesNotExist();
        }
        CommandRun.of("export", model, "-o", folder.resolve("MODEL.ONNX")).result();
        CommandRun.of("export", model, "-o", folder.resolve("model.xyz"), "--format", "onnx")
                .result();
        assertThat(folder.resolve("model.xyz")).hasSameBinaryContentAs(folder.resolve("MODEL.ONNX"));
    }

    @Test
    void aRefusalLeavesAnEarlierFileAsItWas() throws IOException {
        Path model = build("1e-8", "float64");
        Path file = Files.writeString(folder.resolve("model.onnx"), "earlier");
        CommandRun.of("export", model, "-o", file, "--profile", "solver")
                .assertRefused(Main.OUT_OF_REACH, "--precision float32");
        CommandRun.of("export", model, "-o", file, "--profile", "solvr")
                .assertRefused(Main.BAD_INPUT, "Did you mean 'solver'?");
        CommandRun.of("export", model, "-o", file, "--precision", "half")
                .assertRefused(Main.BAD_INPUT, "float64, float32");
        CommandRun.of("export", model, "-o", file, "--format", "pmml")
                .assertRefused(Main.BAD_INPUT, "Unknown exporter 'pmml'");
        CommandRun.of("export", model, "-o", model).assertRefused(Main.BAD_INPUT, "also an input");
        assertThat(file).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("model.epsnet", "model.onnx");
    }
}
