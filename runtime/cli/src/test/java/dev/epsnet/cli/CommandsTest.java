package dev.epsnet.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.spec.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    @TempDir
    Path folder;

    private Path problem;
    private Path model;

    @BeforeEach
    void writeProblem() throws IOException {
        model = folder.resolve("model.epsnet");
        problem = Files.writeString(folder.resolve("problem.json"), """
                {"manifold": {"type": "box", "variables": {"x": [0, 1]}}, "target": "sin(3*x)", "epsilon": 0.01}
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"build", "predict", "inspect", "verify", "sample", "plugins"})
    void everyCommandIsListedAndHasHelpWithTheCommonOptions(String command) {
        assertThat(CommandRun.of("--help").result()).contains("  " + command + " ");
        assertThat(CommandRun.of(command, "--help").result())
                .contains("epsnet " + command, "--json", "--threads", "--plugins");
    }

    @Test
    void aMissingOrMisspeltCommandIsBadInput() {
        assertThat(CommandRun.of().status()).isEqualTo(2);
        CommandRun.of("biuld").assertRefused(2, "'biuld'");
    }

    @Test
    void buildInspectAndVerifyReportTheSameModelInJson() {
        Spec built = build("--json").json();
        assertThat(built.entries())
                .containsKeys("construction", "backbone", "weights", "neurons", "depth", "largestWeight");
        assertThat(built.get("inputs").tree()).isEqualTo(List.of("x"));
        assertThat(built.get("outputs").tree()).isEqualTo(List.of("f"));
        assertThat(CommandRun.of("inspect", model, "--json").json()).isEqualTo(built);
        Spec verified = CommandRun.of("verify", model, "--json").json();
        assertThat(verified.get("weights")).isEqualTo(built.get("weights"));
        for (Spec report : List.of(built, verified)) {
            assertThat(report.get("certificate").get("kind").text()).isEqualTo("proved");
            assertThat(report.get("certificate").get("bound").number()).isStrictlyBetween(0.0, 0.01);
        }
    }

    @Test
    void eachWhereCutsTheDomainDownFurther() {
        build("--target", "log(x)", "--where", "x >= 0.5").result();
        assertThat(CommandRun.of("inspect", model).result()).contains("x >= 0.5");
        build("--where", "x >= 0.5", "--where", "x < 0.4").assertRefused(2, "empty");
    }

    @Test
    void summariesSayWhatIsGuaranteed() {
        assertThat(build().result()).contains("computes f from x", "at most", "proved");
        assertThat(CommandRun.of("inspect", model).result()).contains("f = sin(3*x)");
        assertThat(CommandRun.of("verify", model).result()).startsWith("Verified");
        assertThat(build("--certificate", "sampled").result())
                .contains("not a guarantee")
                .doesNotContain("at most");
    }

    @Test
    void flagsOverrideTheFile() {
        Spec built = build(
                        "--json",
                        "--epsilon=1e-4",
                        "--construction=compose",
                        "--activation=leaky-relu:0.1",
                        "--define=k=2",
                        "--target=g=exp(k*x)")
                .json();
        assertThat(Stream.of("construction", "activation")
                        .map(key -> built.get(key).text()))
                .containsExactly("compose", "leaky-relu");
        assertThat(Double.parseDouble(CommandRun.withInput("x\n0.5\n", "predict", model, "-")
                        .table()
                        .get(1)
                        .get(0)))
                .isCloseTo(Math.E, within(1e-4));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --target=sine(x)      | 2 | Did you mean 'sin'?
            --target=log(x)       | 2 | 'log(x)' has no finite value at x = 0
            --epsilon=0           | 2 | positive
            --epsilon=-1          | 2 | positive
            --box=x=1:0           | 2 | from low to high
            --box=x               | 2 | NAME=LOW:HIGH
            --construction=compat | 2 | Did you mean 'compact'?
            --option=colour=red   | 2 | 'colour'
            --threads=0           | 2 | at least 1
            --fast                | 2 | '--fast'
            --epsilon=1e-20       | 3 | can be reached
            --max-weights=3       | 3 | weights
            """)
    void aFailedBuildLeavesNoFileAndSparesAnExistingOne(String flag, int status, String complaint) throws IOException {
        CommandRun refused = build(flag);
        refused.assertRefused(status, complaint);
        assertThat(refused.out()).isEmpty();
        assertThat(folder).isDirectoryNotContaining(file -> !file.equals(problem));
        Files.writeString(model, "earlier");
        build(flag).assertRefused(status, complaint);
        assertThat(model).hasContent("earlier");
    }

    @Test
    void unusablePathsAreNamed() {
        CommandRun.of("inspect", model).assertRefused(2, "no such file");
        CommandRun.of("build", problem, "-o", model.resolve("inner")).assertRefused(2, "folder does not exist");
        CommandRun.of("build", problem, "-o", problem).assertRefused(2, "also an input");
        CommandRun.of("verify", problem).assertRefused(2, "problem.json");
    }

    @Test
    void samplesHaveTrueValuesAndFollowTheSeed() {
        List<List<String>> table = sample("--seed=1");
        assertThat(table)
                .hasSize(6)
                .startsWith(List.of("x", "f"))
                .isEqualTo(sample("--seed=1"))
                .isNotEqualTo(sample("--seed=2"));
        assertThat(table.subList(1, 6))
                .allSatisfy(row -> assertThat(Double.parseDouble(row.get(1)))
                        .isCloseTo(Math.sin(3 * Double.parseDouble(row.get(0))), within(1e-15)));
    }

    @Test
    void labelNoiseChangesValuesButNotPoints() {
        List<String> clean = sample("--label-noise=0").get(5);
        assertThat(sample("--label-noise=0.1").get(5)).startsWith(clean.get(0)).isNotEqualTo(clean);
    }

    @Test
    void samplesMayGoToAFile() {
        Path points = folder.resolve("points.csv");
        assertThat(CommandRun.of("sample", problem, "-n", 5, "-o", points, "--json")
                        .json()
                        .get("rows")
                        .number())
                .isEqualTo(5);
        assertThat(points).hasContent(CommandRun.of("sample", problem, "-n", 5).result());
    }

    @Test
    void pluginsListsExtensionsWithTheirOptions() {
        assertThat(CommandRun.of("plugins").result()).contains("leaky-relu", "slope");
        assertThat(CommandRun.of("plugins", "--json").json().get("extensions").items())
                .extracting(extension -> extension.get("name").text())
                .contains("box", "so3", "relu", "deep-relu", "compact", "compose");
    }

    private CommandRun build(String... flags) {
        return CommandRun.of(
                Stream.concat(Stream.of("build", problem.toString(), "-o", model.toString()), Stream.of(flags))
                        .toArray());
    }

    private List<List<String>> sample(String flag) {
        return CommandRun.of("sample", problem, "-n", 5, flag).table();
    }
}
