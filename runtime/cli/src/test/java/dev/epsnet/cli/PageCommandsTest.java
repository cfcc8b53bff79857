package dev.epsnet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.spec.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageCommandsTest {
    private static final String PROBLEM = """
            {"manifold": {"type": "box", "variables": {"x": [0, 1]}}, "target": {"<script>": "sin(3*x)"},
             "epsilon": 1e-3, "description": "</pre><script>"}
            """;

    private Path folder;
    private Path problem;
    private Path model;
    private Path page;

    @BeforeEach
    void writeProblem(@TempDir Path scratch) throws IOException {
        folder = scratch;
        problem = Files.writeString(folder.resolve("problem.json"), PROBLEM);
        model = folder.resolve("model.epsnet");
        page = folder.resolve("page.html");
    }

    @Test
    void aBuiltModelsPageSaysWhatIsProvedAndKeepsNamesAsText() throws IOException {
        Spec built = CommandRun.of("build", problem, "-o", model, "--json").json();
        assertThat(CommandRun.of("report", model, "-o", page, "--json").json())
                .isEqualTo(built.with("output", page.toString()));
        assertThat(Files.readString(page))
                .contains("It is proved", "The target &lt;script&gt;", "Where the weights go", "<svg")
                .doesNotContain("<script");
        CommandRun.of("report", model, "-o", page, "--target", "g").assertRefused(2, "no output named 'g'");
        CommandRun.of("report", model, "-o", model).assertRefused(2, "also an input");
    }

    @Test
    void aFittedModelsPageAsksForRowsAndThenDrawsThem() throws IOException {
        String rows = IntStream.range(0, 100)
                .mapToObj(row -> Math.cos(row) + "," + Math.sin(row) + "," + Math.sin(2.0 * row) + "\n")
                .collect(Collectors.joining("", "<b>,=1+1,<script>\n", ""));
        CommandRun.withInput(rows, "fit", "-", "--target=<script>", "-o", model).result();
        assertThat(CommandRun.of("report", model, "-o", page).err()).contains("add --data");
        assertThat(Files.readString(page))
                .contains("Held-out error beside simpler models")
                .doesNotContain("Predicted against actual");

        CommandRun.withInput(rows, "report", model, "-o", page, "--data", "-").result();
        String drawn = Files.readString(page);
        assertThat(drawn)
                .contains("Predicted against actual", "predicted &lt;script&gt;", "Dimension against scale")
                .doesNotContain("<script", "<b>");
        CommandRun.withInput("a,b\n1,2\n", "report", model, "-o", page, "--data", "-")
                .assertRefused(2, "<b>");
        assertThat(page).hasContent(drawn);
    }

    @Test
    void aStudyGivesTheSameNumbersInEveryForm() throws IOException {
        Path table = folder.resolve("runs.csv");
        Spec json = CommandRun.of(
                        "study",
                        "rate",
                        "--problem",
                        problem,
                        "--construction",
                        "compact",
                        "taylor-grid",
                        "--class=sobolev:2",
                        "--epsilons=1e-2,1e-4",
                        "-o",
                        page,
                        "--csv",
                        table,
                        "--json")
                .json();
        List<String> weights = json.get("runs").items().stream()
                .map(run -> run.get("weights").toString())
                .toList();
        assertThat(weights).hasSize(4);
        assertThat(Files.readAllLines(table).stream().skip(1).map(line -> line.split(",", -1)[3]))
                .containsExactlyElementsOf(weights);
        assertThat(json.get("slopes").items().get(1).get("predicted").number()).isEqualTo(-0.5);
        assertThat(Files.readString(page)).contains("<td>-0.50</td>", "<svg", "data:text/csv");
    }

    @Test
    void aRefusedStudyWritesNothing() {
        CommandRun.of("study", "generalisation", "-o", page).assertRefused(2, "Did you mean 'generalization'?");
        CommandRun.of("study", "rate", "--seeds=0", "-o", page).assertRefused(2, "--seeds must be from 1");
        CommandRun.of("study", "rate", "-o", page, "--csv", page).assertRefused(2, "same file");
        CommandRun.of("study", "rate", "--problem", problem, "--epsilons=1e-20", "--construction=compose", "-o", page)
                .assertRefused(3, "");
        assertThat(page).doesNotExist();
    }
}
