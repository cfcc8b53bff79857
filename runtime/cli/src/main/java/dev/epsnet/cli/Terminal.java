package dev.epsnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Exporter;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.runtime.internal.io.FileErrors;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The process's three streams. Results go to one; messages and progress go to the other. Text is escaped here. */
final class Terminal {
    private final InputStream in;
    private final OutputStream out;

    private final PrintWriter messages;
    private final Optional<ProgressBars> bars;

    Terminal(InputStream in, OutputStream out, OutputStream err, boolean isWatched) {
        this.in = in;
        this.out = out;

        this.messages = new PrintWriter(err, true, UTF_8);
        this.bars = isWatched ? Optional.of(new ProgressBars(messages)) : Optional.empty();
    }

    /** Java cannot tell whether standard error is a terminal, so the launcher says. */
    static Terminal standard() {
        // Unlike System.out, the bare stream reports a closed pipe or a full disk.
        return new Terminal(
                System.in, new FileOutputStream(FileDescriptor.out), System.err, Boolean.getBoolean("epsnet.terminal"));
    }

    InputStream in() {
        return in;
    }

    /** Writes results. A reader that has had enough, as 'head' does, ends the writing and is no failure. */
    void write(Exporter.Contents results) {
        bars.ifPresent(ProgressBars::clear);
        try {
            try {
                results.writeTo(out);
                out.flush();
            } catch (UncheckedIOException wrapped) {
                throw requireNonNull(wrapped.getCause());
            }
        } catch (IOException failure) {
            if (!isClosedPipe(failure)) {
                throw FileErrors.writing("standard output", failure);
            }
        }
    }

    /** Only its message tells, and that is in the user's language, so a pipe is closed on purpose for comparison. */
    private static boolean isClosedPipe(IOException failure) {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException closed) {
            return Objects.equals(closed.getMessage(), failure.getMessage());
        }
    }

    void print(String results) {
        printStyled(Wording.escaped(results));
    }

    /** For our own text alone, which may be in colour. */
    void printStyled(String help) {
        write(stream -> stream.write(help.getBytes(UTF_8)));
    }

    /** For our own text alone, too. */
    PrintWriter messages() {
        bars.ifPresent(ProgressBars::clear);
        return messages;
    }

    Progress progress() {
        return (stage, fraction) -> bars.ifPresent(shown -> shown.report(Wording.escaped(stage), fraction));
    }

    void note(String message) {
        messages().println(Wording.escaped(message));
    }

    void error(@Nullable String message) {
        note("epsnet: " + message);
    }
}
