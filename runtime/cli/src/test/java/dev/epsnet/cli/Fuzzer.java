package dev.epsnet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import dev.epsnet.api.error.EpsnetException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Feeds a reader with seeded inputs. Each must be accepted, or refused in words that are fit for a user. The first input
 * behind each kind of fault is kept in {@code target/fuzz}.
 */
final class Fuzzer {
    private static final int INPUTS = Integer.getInteger("epsnet.fuzz", 400);
    private static final long SEED = Long.getLong("epsnet.fuzz.seed", 0);

    /** Far longer than any input needs, so that only a hang reaches it. */
    private static final int PATIENCE_SECONDS = 60;

    private static final int LONGEST_MESSAGE = 2_000;
    private static final Pattern JAVA_TALK =
            Pattern.compile("[a-z]Exception\\b|\\bjava\\.[a-z]+\\.|out of bounds for|fromIndex|toIndex");

    private Fuzzer() {}

    interface FuzzedReader {
        void use(Path file) throws IOException;
    }

    static void run(String name, Path folder, Function<SplittableRandom, byte[]> inputs, FuzzedReader reader)
            throws IOException, InterruptedException {
        Path file = folder.resolve(name);
        Map<String, String> faults = new TreeMap<>();
        SplittableRandom random = new SplittableRandom(SEED);
        int accepted = 0;
        ExecutorService runner = Executors.newSingleThreadExecutor();
        try {
            for (int number = 0; number < INPUTS; number++) {
                Files.write(file, inputs.apply(random.split()));
                Future<?> use = runner.submit(() -> {
                    reader.use(file);
                    return null;
                });
                try {
                    use.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
                    accepted++;
                } catch (ExecutionException failure) {
                    Throwable cause = failure.getCause();
                    if (!isRefusal(cause) && !faults.containsKey(kind(cause))) {
                        faults.put(kind(cause), keep(file, number) + " " + cause);
                    }
                } catch (TimeoutException hang) {
                    faults.put("a hang", keep(file, number));
                    break;
                }
            }
        } finally {
            runner.shutdownNow();
        }
        assertThat(faults).isEmpty();
        // Otherwise the inputs would be too mild, or would not get past the first check.
        assertThat(accepted).as("inputs accepted").isBetween(INPUTS / 20, INPUTS - INPUTS / 20);
    }

    private static boolean isRefusal(Throwable failure) {
        return failure instanceof EpsnetException
                && failure.getMessage().length() < LONGEST_MESSAGE
                && !JAVA_TALK.matcher(failure.getMessage()).find();
    }

    private static String kind(Throwable failure) {
        Throwable root = Throwables.getRootCause(failure);
        return root.getClass().getSimpleName()
                + Arrays.stream(root.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("dev.epsnet"))
                        .limit(3)
                        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                        .toList();
    }

    private static String keep(Path file, int number) throws IOException {
        Path kept = Files.createDirectories(Path.of("target", "fuzz")).resolve(number + "-" + file.getFileName());
        return Files.write(kept, Files.readAllBytes(file)).toString();
    }
}
