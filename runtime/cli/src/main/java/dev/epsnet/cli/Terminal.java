package dev.epsnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.epsnet.api.spi.Progress;
import dev.epsnet.runtime.io.FileErrors;
import dev.epsnet.runtime.io.WholeFile;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The process's three streams. Results go to one; messages and progress go to the other. */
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
    void write(WholeFile.Contents results) {
        bars.ifPresent(ProgressBars::clear);
        try {
            try {
                results.writeTo(out);
                out.flush();
            } catch (UncheckedIOException wrapped) {
                throw requireNonNull(wrapped.getCause());
            }
        } catch (IOException failure) {
            if (!"Broken pipe".equals(failure.getMessage())) {
                throw FileErrors.writing("standard output", failure);
            }
        }
    }

    void print(String results) {
        write(stream -> stream.write(results.getBytes(UTF_8)));
    }

    PrintWriter messages() {
        bars.ifPresent(ProgressBars::clear);
        return messages;
    }

    Progress progress() {
        return bars.isPresent() ? bars.get() : Progress.NONE;
    }

    void note(String message) {
        messages().println(message);
    }

    void error(@Nullable String message) {
        note("epsnet: " + message);
    }
}
