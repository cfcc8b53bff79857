package dev.epsnet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.spec.Spec;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PapersTest {
    @TempDir
    Path folder;

    @Test
    void aDryRunReportsAHugeNetworkThatABuildRefuses() {
        Object[] problem = {
            "build",
            "--target=sin(x + y)",
            "--box=x=0:1",
            "--box=y=0:1",
            "--epsilon=2e-8",
            "--construction=taylor-grid",
            "--class=sobolev:2"
        };
        Spec report = CommandRun.of(with(problem, "--dry-run", "--json", "-o", folder.resolve("m.epsnet")))
                .json();
        assertThat(report.get("weights").number()).isBetween(2e10, 3e10);
        assertThat(report.get("exact").tree()).isEqualTo(false);
        assertThat(CommandRun.of(with(problem, "--dry-run")).result()).contains("at most", "grid 7,072");
        CommandRun.of(with(problem, "-o", folder.resolve("m.epsnet")))
                .assertRefused(Main.OUT_OF_REACH, "the limit is 50,000,000");
        CommandRun.of(problem).assertRefused(Main.BAD_INPUT, "-o MODEL.epsnet");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void inspectGivesTheSubNetworksAndTheTokens() {
        Path model = folder.resolve("m.epsnet");
        Object[] problem = {"build", "--target=sin(x)", "--box=x=0:1", "--epsilon=1e-2", "--class=holder:2", "-o", model
        };
        CommandRun.of(with(problem, "--construction=taylor-atlas")).result();
        assertThat(CommandRun.of("inspect", model).result())
                .contains("reach is exact", "chart determination", "taylor approximation", "pairing");
        CommandRun.of(with(problem, "--backbone=transformer")).result();
        assertThat(CommandRun.of("inspect", model).result())
                .contains("blocks", "heads", "tokens 1", "width", "Top weight", "not a guarantee");
    }

    private static Object[] with(Object[] first, Object... more) {
        return Stream.concat(Arrays.stream(first), Arrays.stream(more)).toArray();
    }
}
