package dev.epsnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.spec.Spec;
import dev.epsnet.runtime.internal.io.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;

/** What one command did, run in this process. */
record CommandRun(int status, String out, String err) {
    static CommandRun of(Object... arguments) {
        return withInput("", arguments);
    }

    static CommandRun withInput(String input, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(
                new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, false),
                Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
        return new CommandRun(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** The output of a command that must have succeeded. */
    String result() {
        assertThat(status).as(err).isZero();
        return out;
    }

    /** The output, which must be one JSON value and nothing else. */
    Spec json() {
        return Json.parse(result().getBytes(UTF_8), "standard output");
    }

    List<List<String>> table() {
        return result().lines().map(line -> List.of(line.split(",", -1))).toList();
    }

    void assertRefused(int expectedStatus, String complaint) {
        assertThat(status).as(err).isEqualTo(expectedStatus);
        assertThat(err).startsWith("epsnet: ").contains(complaint).doesNotContain("Exception");
    }
}
