package dev.epsnet.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.domain.Manifold;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ThreadSharingTest {
    private static final int THREADS = 16;
    private static final Problem SPHERE = Problem.on(Manifolds.sphere(2))
            .target("x1*x2 + exp(x3)")
            .epsilon(1e-2)
            .construction("compact")
            .option("charts", "flat");

    static List<Named<Model>> models() {
        Dataset data = Dataset.of(Manifold.numbered(3), ModelFixtures.points(SPHERE, 100));
        return List.of(
                named("sphere", ModelFixtures.EPSNET.build(SPHERE)),
                named(
                        "parametric",
                        ModelFixtures.EPSNET.build(Problem.on(Manifolds.parametric(
                                        List.of(Manifolds.range("s", -1, 1), Manifolds.range("t", -1, 1)),
                                        List.of(
                                                "s/sqrt(1 + s^2 + t^2)",
                                                "t/sqrt(1 + s^2 + t^2)",
                                                "1/sqrt(1 + s^2 + t^2)")))
                                .target("x1*x2")
                                .epsilon(1e-2)
                                .construction("compose"))),
                named(
                        "fitted",
                        ModelFixtures.EPSNET.fit(data.target(
                                "y",
                                Arrays.stream(data.points())
                                        .mapToDouble(point -> point[0] * point[1])
                                        .toArray()))));
    }

    /** Each round loads the model afresh, so that the threads also race to make its evaluators. */
    @ParameterizedTest
    @MethodSource("models")
    void threadsThatShareAModelGetTheAnswersOfOneAlone(Model alone, @TempDir Path folder) throws Exception {
        Path file = folder.resolve("model.epsnet");
        ModelFixtures.EPSNET.save(alone, file);
        double[][] points = ModelFixtures.points(SPHERE, 200 * THREADS);
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        try {
            for (int round = 0; round < 2; round++) {
                Model shared = ModelFixtures.EPSNET.load(file);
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
        double[][] own = Arrays.copyOfRange(points, 200 * thread, 200 * (thread + 1));
        return new Object[] {model.predict(own), model.inDomain(own), model.predictLiterally(Arrays.copyOf(own, 4))};
    }
}
