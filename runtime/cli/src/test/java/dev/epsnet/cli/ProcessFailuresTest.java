package dev.epsnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Signals, full disks and pipes, as the operating system really gives them. */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
class ProcessFailuresTest {
    private static final String PROBLEM = "../../examples/cusp.json";
    private static final Path FULL_DISK = Path.of("/dev/full");

    @TempDir
    private Path folder;

    private Path output;

    @BeforeEach
    void writeAnEarlierFile() throws IOException {
        output = Files.writeString(folder.resolve("out.csv"), "earlier");
    }

    @Test
    void aSignalWhileWritingLeavesTheEarlierFileAndNothingElse() throws Exception {
        Process process = start("", "sample", PROBLEM, "-n", "1e12", "-o", output.toString());
        try {
            while (process.isAlive() && folder.toFile().list().length < 2) {
                Thread.sleep(10);
            }
        } finally {
            process.toHandle().destroy();
        }

        assertThat(process.waitFor()).isEqualTo(128 + 15);
        assertUntouched();
    }

    /** A limit on the size of files fails a write partway, as a full disk does. */
    @Test
    void aFailureWhileWritingLeavesTheEarlierFileAndNothingElse() throws Exception {
        Process process = start("ulimit -f 200;", "sample", PROBLEM, "-n", "1e5", "-o", output.toString());

        assertThat(process.waitFor()).isEqualTo(2);
        assertThat(messages(process)).contains("epsnet: Cannot write " + output + ": File too large.");
        assertUntouched();
    }

    /** The system's messages are in German only where its translations are installed. */
    @ParameterizedTest
    @ValueSource(strings = {"", "export LC_ALL=C.UTF-8 LANGUAGE=de;"})
    void aClosedPipeEndsTheCommandQuietly(String language) throws Exception {
        Process process = start(language, "sample", PROBLEM, "-n", "1e12");
        try (InputStream table = process.getInputStream()) {
            assertThat(table.readNBytes(100)).hasSize(100);
        }

        assertThat(process.waitFor()).isZero();
        assertThat(messages(process)).doesNotContain("epsnet");
    }

    @ParameterizedTest
    @ValueSource(strings = {"plugins", "plugins --json", "--help", "sample " + PROBLEM})
    void resultsThatCannotBeWrittenAreAFailure(String command) throws IOException {
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        try (OutputStream full = Files.newOutputStream(FULL_DISK)) {
            Terminal terminal = new Terminal(InputStream.nullInputStream(), full, messages, false);

            assertThat(Main.run(terminal, command.split(" ", -1))).isEqualTo(2);
        }
        assertThat(messages.toString(UTF_8)).contains("Cannot write standard output");
    }

    @Test
    void aStudyWritesBothOfItsFilesOrNeither() {
        CommandRun.of(
                        "study",
                        "rate",
                        "--problem",
                        PROBLEM,
                        "--construction=compose",
                        "--epsilons=0.1,0.01",
                        "-o",
                        output,
                        "--csv",
                        FULL_DISK)
                .assertRefused(2, "Cannot write /dev/full");

        assertUntouched();
    }

    @Test
    void aPrivateFileStaysPrivate() throws IOException {
        Files.setPosixFilePermissions(output, PosixFilePermissions.fromString("rw-------"));

        CommandRun.of("sample", PROBLEM, "-o", output).result();

        assertThat(Files.readAllLines(output)).hasSize(1_001);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(output)))
                .isEqualTo("rw-------");
    }

    @Test
    void aTableIsReadFromANamedPipe() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        CompletableFuture<CommandRun> writer =
                CompletableFuture.supplyAsync(() -> CommandRun.of("sample", PROBLEM, "-o", pipe));

        assertThat(CommandRun.of("dimension", pipe, "--ignore=f").result()).contains("1,000 rows");
        assertThat(writer.get().status()).isZero();
    }

    private void assertUntouched() {
        assertThat(output).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    private static Process start(String setUp, String... arguments) throws IOException {
        List<String> java = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        return new ProcessBuilder(Stream.of(
                                List.of("sh", "-c", "export LC_ALL=C; " + setUp + " exec \"$@\"", "sh"),
                                java,
                                List.of(arguments))
                        .flatMap(List::stream)
                        .toList())
                .start();
    }

    private static String messages(Process process) throws IOException {
        return new String(process.getErrorStream().readAllBytes(), UTF_8);
    }
}
