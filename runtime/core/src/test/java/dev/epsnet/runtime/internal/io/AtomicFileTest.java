package dev.epsnet.runtime.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    @Test
    void aFinishedWriteIsForgottenAndOneMayBeginDuringShutdown(@TempDir Path folder) throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        WritingProcess.class.getName(),
                        folder.toString())
                .start();

        assertThat(process.waitFor()).isZero();
        assertThat(folder.toFile().list()).hasSize(3).contains("early", "late");
    }

    /** Puts a file where a temporary one was. A JVM that still remembered the name would delete it. */
    static final class WritingProcess {
        private WritingProcess() {}

        public static void main(String[] arguments) throws IOException {
            Path folder = Path.of(arguments[0]);
            List<File> temporary = new ArrayList<>();
            AtomicFile.write(
                    folder.resolve("early"),
                    out -> temporary.addAll(List.of(folder.toFile().listFiles())));
            Files.createFile(temporary.get(0).toPath());
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> AtomicFile.write(folder.resolve("late"), out -> out.write(1))));
        }
    }
}
