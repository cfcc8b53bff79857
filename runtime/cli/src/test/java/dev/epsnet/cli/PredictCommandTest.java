package dev.epsnet.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.spec.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PredictCommandTest {
    private static Path model;

    @BeforeAll
    static void build(@TempDir Path folder) {
        model = folder.resolve("model.epsnet");
        assertThat(CommandRun.of(
                                "build",
                                "--target=z=x*y",
                                "--target=a=x-y",
                                "--box=x=0:1",
                                "--box=y=0:4",
                                "--epsilon=1e-3",
                                "-o",
                                model)
                        .result())
                .startsWith("Built");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--threads=1", "--literal"})
    void inputsAreFoundByNameAndOutputsKeepTheirOrder(String flag) {
        CommandRun run = predict("y,note,x\n3,some text,0.5\n", flag);
        List<List<String>> table = run.table();
        assertThat(table).hasSize(2).startsWith(List.of("z", "a", "in_domain"));
        assertThat(table.get(1).stream()
                        .limit(2)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .containsExactly(new double[] {1.5, -2.5}, within(1e-3));
        assertThat(run.err()).isEmpty();
    }

    @Test
    void rowsOutsideTheDomainAreMarkedAndCountedInOneLine() {
        CommandRun run = predict("x,y\n2,1\n1,4\n0,-1\n");
        assertThat(run.table()).extracting(row -> row.get(2)).containsExactly("in_domain", "false", "true", "false");
        assertThat(run.err()).hasLineCount(1).contains("2 of 3 rows");
    }

    @Test
    void jsonHoldsTheTableAndTheCounts() {
        Spec report = predict("x,y\n2,1\n1,4\n", "--json").json();
        assertThat(report.get("outOfDomain").number()).isEqualTo(1);
        assertThat(report.get("data").items().get(1).items().get(0).number()).isCloseTo(4, within(1e-3));
    }

    @Test
    void keptColumnsComeFirstAndStayText() {
        List<List<String>> table = predict("x,=1+1,y,id\n0,@SUM(A1),0,007\n", "--keep=id", "--keep==1+1")
                .table();
        assertThat(table.get(0)).containsExactly("id", "'=1+1", "z", "a", "in_domain");
        assertThat(table.get(1)).startsWith("007", "'@SUM(A1)");
    }

    @Test
    void aKeptColumnCannotShareAnOutputsName() {
        predict("x,y,z\n0,0,0\n", "--keep=z").assertRefused(2, "two columns one name");
    }

    @Test
    void aMissingValueIsRefusedUnlessAllowedAndThenKeepsItsRow() {
        String points = "x,y\n0,0\n1,NA\n1,1\n";
        predict(points).assertRefused(2, "line 3, column 'y': the value is missing. With --allow-missing");
        assertThat(predict(points, "--allow-missing").table())
                .hasSize(4)
                .element(2)
                .isEqualTo(List.of("", "", "false"));
    }

    @Test
    void aRowOfEmptyCellsGivesARowOfEmptyOutputs() {
        assertThat(predict("x,y\n1,2\n,\n0,4\n", "--allow-missing").table())
                .hasSize(4)
                .element(2)
                .isEqualTo(List.of("", "", "false"));
    }

    @Test
    void aRowOfUnitsIsPassedOverWithANote() {
        CommandRun run = predict("x,y\nm,kg\n1,2\n");
        assertThat(run.table()).isEqualTo(predict("x,y\n1,2\n").table());
        assertThat(run.err()).hasLineCount(1).contains("line 2 of standard input for a row of units");
    }

    @Test
    void aFileGivesWhatStandardInputGives(@TempDir Path folder) throws IOException {
        String points = "x,y\n0.25,2\n";
        Path output = folder.resolve("out.csv");
        assertThat(CommandRun.of("predict", model, Files.writeString(folder.resolve("in.csv"), points), "-o", output)
                        .result())
                .isEmpty();
        assertThat(output).hasContent(predict(points).result());
    }

    @ParameterizedTest
    @ValueSource(strings = {"--threads=1", "--threads=4"})
    void rowsKeepTheirOrderAcrossBatches(String flag) {
        List<String> ids =
                IntStream.range(0, 50_000).mapToObj(Integer::toString).toList();
        String points = ids.stream().map(id -> id + ",1," + id + "e-5\n").collect(joining("", "id,y,x\n", ""));

        List<List<String>> rows =
                predict(points, "--keep=id", flag).table().stream().skip(1).toList();

        assertThat(rows.stream().map(row -> row.get(0)).toList()).isEqualTo(ids);
        assertThat(rows)
                .allMatch(row -> Math.abs(Double.parseDouble(row.get(1)) - 1e-5 * Integer.parseInt(row.get(0))) < 1e-3);
    }

    @Test
    void aLateFailureLeavesNoFileAndSparesAnExistingOne(@TempDir Path folder) throws IOException {
        String points = "x,y\n" + "0,0\n".repeat(20_000) + "0,oops\n";
        Path output = folder.resolve("out.csv");
        predict(points, "-o", output).assertRefused(2, "line 20002");
        assertThat(folder).isEmptyDirectory();
        predict(points, "-o", Files.writeString(output, "earlier")).assertRefused(2, "'oops'");
        assertThat(output).hasContent("earlier");
    }

    private static CommandRun predict(String points, Object... flags) {
        return CommandRun.withInput(
                points,
                Stream.concat(Stream.of("predict", model, "-"), Stream.of(flags))
                        .toArray());
    }
}
