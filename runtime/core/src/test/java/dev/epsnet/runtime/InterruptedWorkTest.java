package dev.epsnet.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Work stops when its thread is interrupted. What is done afterwards is counted, and never timed. */
class InterruptedWorkTest {
    private static final Problem SPHERE =
            Problem.on(Manifolds.sphere(2)).target("exp(x1)*x2").epsilon(1e-3);

    private final Thread caller = Thread.currentThread();
    private final AtomicInteger events = new AtomicInteger();

    @AfterEach
    void clearTheFlag() {
        Thread.interrupted();
    }

    private void interruptAt(int event) {
        if (events.incrementAndGet() == event) {
            caller.interrupt();
        }
    }

    private void assertCancelled(Runnable work) {
        assertThatThrownBy(work::run).isExactlyInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    private static Dataset table() {
        SplittableRandom random = new SplittableRandom(1);
        double[][] points =
                Stream.generate(() -> random.doubles(2).toArray()).limit(500).toArray(double[][]::new);
        return Dataset.of(List.of("a", "b"), points)
                .target("y", Stream.of(points).mapToDouble(x -> x[0] * x[1]).toArray());
    }

    @ParameterizedTest
    @CsvSource({"compact, 1", "compact, 700", "compact, 20000", "bumps, 3000", "taylor-atlas, 3000"})
    void aTargetIsCalledNoMore(String construction, int call) {
        Problem problem = Problem.on(Manifolds.sphere(1))
                .target(x -> {
                    interruptAt(call);
                    return Math.sin(3 * x[0]);
                })
                .epsilon(1e-2)
                .functionClass("holder:1")
                .construction(construction);
        assertCancelled(() -> Epsnet.builder().threads(1).create().build(problem));
        assertThat(events).hasValue(call);
    }

    static Stream<Named<Consumer<Epsnet>>> work() {
        Model model = ModelFixtures.EPSNET.build(SPHERE.construction("compact"));
        Problem tube = Problem.on(Manifolds.tube(Manifolds.sphere(2), 0.5))
                .target("x1")
                .epsilon(1e-3);
        return Stream.of(
                Named.of("auto", epsnet -> epsnet.build(SPHERE)),
                Named.of("compact", epsnet -> epsnet.build(SPHERE.construction("compact"))),
                Named.of("tube", epsnet -> epsnet.build(tube)),
                Named.of("verify", epsnet -> epsnet.verify(model)),
                Named.of("fit", epsnet -> epsnet.fit(table())));
    }

    @ParameterizedTest
    @MethodSource("work")
    void noOtherMethodTakesOver(Consumer<Epsnet> work) {
        Epsnet epsnet = Epsnet.builder()
                .threads(1)
                .progress((stage, fraction) -> interruptAt(1))
                .create();
        assertCancelled(() -> work.accept(epsnet));
        assertThat(events).hasValue(1);
    }

    @Test
    void theInstanceWorksAgainAfterwards() {
        Epsnet epsnet = Epsnet.builder().threads(2).create();
        caller.interrupt();
        assertCancelled(() -> epsnet.dimension(table()));
        assertThat(epsnet.dimension(table()))
                .usingRecursiveComparison()
                .isEqualTo(ModelFixtures.EPSNET.dimension(table()));
    }
}
