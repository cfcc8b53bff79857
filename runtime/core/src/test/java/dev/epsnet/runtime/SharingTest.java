package dev.epsnet.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharingTest {
    private static final int THREADS = 6;

    /** Each round loads the model afresh, so that the threads also race to make its evaluators. */
    @Test
    void threadsThatShareAModelGetTheAnswersOfOneAlone(@TempDir Path folder) throws Exception {
        Problem problem = Problem.on(Manifolds.sphere(2))
                .target("x1*x2 + exp(x3)")
                .epsilon(1e-2)
                .construction("compact")
                .option("charts", "flat");
        Model alone = Fixtures.EPSNET.build(problem);
        Path file = folder.resolve("model.epsnet");
        Fixtures.EPSNET.save(alone, file);
        double[][] points = Fixtures.points(problem, 500 * THREADS);
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        try {
            for (int round = 0; round < 5; round++) {
                Model shared = Fixtures.EPSNET.load(file);
                CyclicBarrier start = new CyclicBarrier(THREADS);
                List<Future<Object[]>> answers = pool.invokeAll(IntStream.range(0, THREADS)
                        .<Callable<Object[]>>mapToObj(thread -> () -> {
                            start.await();
                            return answers(shared, points, thread);
                        })
                        .toList());
                for (int thread = 0; thread < THREADS; thread++) {
                    assertThat(answers.get(thread).get()).isEqualTo(answers(alone, points, thread));
                }
            }
        } finally {
            pool.shutdownNow();
        }
    }

    private static Object[] answers(Model model, double[][] points, int thread) {
        double[][] own = Arrays.copyOfRange(points, 500 * thread, 500 * (thread + 1));
        return new Object[] {model.predict(own), model.inDomain(own), model.predictLiterally(Arrays.copyOf(own, 20))};
    }
}
