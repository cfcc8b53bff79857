package dev.epsnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epsnet.api.spi.Progress;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The process's three streams. Results go to one; messages and progress go to the other. */
final class Terminal {
    private final InputStream in;
    private final OutputStream out;
    private final PrintWriter text;
    private final PrintWriter messages;
    private final Optional<ProgressBars> bars;

    Terminal(InputStream in, OutputStream out, OutputStream err, boolean isWatched) {
        this.in = in;
        this.out = out;
        this.text = new PrintWriter(out, false, UTF_8);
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

    OutputStream out() {
        bars.ifPresent(ProgressBars::clear);
        return out;
    }

    PrintWriter text() {
        bars.ifPresent(ProgressBars::clear);
        return text;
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
