package dev.epsnet.cli;

import dev.epsnet.api.spi.Progress;
import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows the current stage as one bar, on a line that is wiped before anything else is written. */
final class ProgressBars implements Progress {
    private static final int STEPS = 100;
    private static final int WIDTH = 78;
    private static final int REDRAW_MILLISECONDS = 100;

    private final PrintWriter messages;
    private @Nullable ProgressBar bar;

    ProgressBars(PrintWriter messages) {
        this.messages = messages;
    }

    @Override
    public synchronized void report(String stage, double fraction) {
        if (bar == null || !bar.getTaskName().equals(stage)) {
            clear();
            bar = new ProgressBarBuilder()
                    .setTaskName(stage)
                    .setInitialMax(STEPS)
                    .setStyle(ProgressBarStyle.ASCII)
                    .hideEta()
                    .setUpdateIntervalMillis(REDRAW_MILLISECONDS)
                    .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                    .build();
        }
        bar.stepTo(Math.round(STEPS * fraction));
    }

    synchronized void clear() {
        if (bar != null) {
            bar.close();
            bar = null;
            draw(" ".repeat(WIDTH));
        }
    }

    private void draw(String line) {
        messages.print(line + "\r");
        messages.flush();
    }
}
