package dev.epsnet.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.spec.Spec;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FitCommandTest {
    private static final String CIRCLE = IntStream.range(0, 200)
            .mapToObj(row -> "r" + row + "," + Math.cos(row) + "," + Math.sin(row) + "," + Math.sin(2.0 * row) + "\n")
            .collect(Collectors.joining("", "id,<script>,b,y\n", ""));

    private static Path model;
    private static Spec report;

    @BeforeAll
    static void fit(@TempDir Path folder) {
        model = folder.resolve("model.epsnet");
        report = CommandRun.withInput(CIRCLE, "fit", "-", "--target=y", "--ignore=i*", "-o", model, "--json")
                .json();
    }

    @Test
    void theReportComparesTheModelWithSimpleOnes() {
        Spec errors = report.get("training").get("errors").items().get(0);
        assertThat(report.get("inputs").tree()).isEqualTo(List.of("<script>", "b"));
        assertThat(report.get("certificate").get("kind").text()).isEqualTo("statistical");
        assertThat(errors.get("model").number()).isLessThan(1e-4);
        assertThat(errors.get("linear").number()).isCloseTo(Math.sqrt(0.5), within(0.05));
        assertThat(CommandRun.of("inspect", model, "--json").json()).isEqualTo(report);
        assertThat(CommandRun.of("inspect", model).result()).contains("for nearest neighbours", "probability 0.9");
        assertThat(CommandRun.of("verify", model).result()).contains("agrees with the fast evaluator");
    }

    @Test
    void intervalsFollowTheOutputsAndTheCoverage() {
        CommandRun run = CommandRun.withInput(
                "b,id,<script>\n0.6,007,0.8\n0,008,0\n", "predict", model, "-", "--interval=0.9", "--keep=id");
        List<List<String>> table = run.table();
        assertThat(table.get(0)).containsExactly("id", "y", "in_domain", "y_lower", "y_upper");
        assertThat(table).extracting(row -> row.get(2)).containsExactly("in_domain", "true", "false");
        double value = Double.parseDouble(table.get(1).get(1));
        assertThat(value).isCloseTo(0.96, within(1e-4));
        assertThat(Double.parseDouble(table.get(1).get(4)))
                .isEqualTo(value + report.get("certificate").get("bound").number());
        assertThat(run.err()).contains("1 of 2 rows is far from the data");
    }

    @Test
    void dimensionGivesAnAnswerAndATable() {
        assertThat(CommandRun.withInput(CIRCLE, "dimension", "-", "--ignore=id", "--json")
                        .json()
                        .get("dimension")
                        .number())
                .isEqualTo(1);
        assertThat(CommandRun.withInput(CIRCLE, "dimension", "-", "--ignore=id").result())
                .startsWith("Dimension 1")
                .contains("TwoNN", "neighbours");
    }

    @Test
    void mistakesAreRefusedAndWriteNothing(@TempDir Path folder) {
        Path output = folder.resolve("model.epsnet");
        CommandRun.withInput(CIRCLE, "fit", "-", "--target=y", "-o", output).assertRefused(2, "--ignore 'id'");
        CommandRun.withInput(CIRCLE, "fit", "-", "--target=z", "-o", output).assertRefused(2, "no column named 'z'");
        assertThat(folder).isEmptyDirectory();
        CommandRun.of("build", "--target=x", "--box=x=0:1", "--epsilon=1", "-o", output)
                .result();
        CommandRun.withInput("x\n1\n", "predict", output, "-", "--interval=0.9").assertRefused(2, "fitted to data");
    }
}
