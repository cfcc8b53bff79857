package dev.epsnet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.runtime.internal.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TerminalTest {
    /** Two ways to clear the screen, a return to the line's start, a bell, and a turn to right-to-left. */
    private static final String COMMANDS = "\033[2J\2332J\r\007" + (char) 0x202e;

    private static final String SPELLED = "\\u001b[2J\\u009b2J\\u000d\\u0007\\u202e";

    @TempDir
    Path folder;

    @Test
    void aModelsTextIsShownAndNotObeyed() throws IOException {
        String description = "Größe" + COMMANDS + "\n  Certificate  forged";
        Map<String, Object> problem = Map.of(
                "manifold",
                Map.of("type", "sphere", "dimension", 1),
                "target",
                "x1",
                "epsilon",
                0.1,
                "description",
                description);
        Path model = folder.resolve("model.epsnet");
        CommandRun.of("build", Files.writeString(folder.resolve("problem.json"), Json.format(problem)), "-o", model)
                .result();

        assertThat(CommandRun.of("inspect", model).result())
                .contains("Größe" + SPELLED)
                .doesNotContain("\n  Certificate  forged");
        CommandRun json = CommandRun.of("inspect", model, "--json");
        assertThat(json.result()).contains("\\u009b", "\\u202e");
        assertThat(json.json().get("problem").get("description").text()).isEqualTo(description);
    }

    @Test
    void soIsTheTextInAnError() {
        CommandRun.of("inspect", "model.epsnet", "--" + COMMANDS).assertRefused(Main.BAD_INPUT, SPELLED);
    }
}
