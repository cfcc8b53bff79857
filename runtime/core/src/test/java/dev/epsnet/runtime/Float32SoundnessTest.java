package dev.epsnet.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Streams;
import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.ExportOptions;
import dev.epsnet.api.Problem;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Edition;
import dev.epsnet.api.spi.Exporter;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.runtime.internal.eval.Float32Evaluator;
import dev.epsnet.runtime.internal.eval.LiteralEvaluator;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the analysis of float32 to what float32 really does, on random problems. */
class Float32SoundnessTest {
    private static final int PROBLEMS = 40;
    private static final BuildOptions FLOAT32 = BuildOptions.DEFAULTS.withPrecision(Precision.FLOAT32);

    @Test
    void errorsAndNeuronsStayWithinTheirBounds(@TempDir Path folder) {
        RandomProblems problems = new RandomProblems(new SplittableRandom(32));
        CapturingPlugin capture = new CapturingPlugin();
        Epsnet epsnet = Epsnet.builder().plugin(capture).create();
        int refused = 0;
        for (int round = 0; round < PROBLEMS; round++) {
            RandomProblems.ProblemWithTruth posed = problems.next();
            Problem problem = posed.problem().epsilon(1e-2);
            try {
                epsnet.export(
                        epsnet.build(problem, FLOAT32),
                        folder.resolve("empty"),
                        ExportOptions.DEFAULTS.withFormat("capture"));
            } catch (OutOfReachException refusal) {
                refused++;
                continue;
            }
            double[][] points = ModelFixtures.points(problem, 200);
            assertErrorsHold(capture.edition, posed, points);
            assertNeuronsHold(capture.edition, Arrays.copyOf(points, 20));
        }
        assertThat(refused).isLessThan(PROBLEMS / 10);
    }

    private static void assertErrorsHold(Edition edition, RandomProblems.ProblemWithTruth posed, double[][] points) {
        Certificate certificate = edition.certificate();
        assertThat(certificate.kind()).isEqualTo(Certificate.Kind.PROVED);
        // Under compose one figure for rounding holds everywhere, so it can be tested by itself.
        boolean isUniform = posed.problem().spec().get("construction").text().equals("compose");
        double rounding = isUniform ? certificate.bounds().get(0).parts().get("rounding") : certificate.bound();
        double[][] values = Float32Evaluator.evaluate(edition.network(), points);
        for (int i = 0; i < points.length; i++) {
            assertThat(values[i][0])
                    .as("%s", posed.problem().spec())
                    .isCloseTo(posed.truth().applyAsDouble(points[i]), within(certificate.bound()))
                    .isCloseTo(LiteralEvaluator.evaluate(edition.network(), points[i])[0], within(rounding));
        }
    }

    private static void assertNeuronsHold(Edition edition, double[][] points) {
        Iterator<List<Interval>> bounds = edition.neuronBounds().iterator();
        double[][] values = points;
        for (Layer layer : edition.network().layers()) {
            values = Float32Evaluator.evaluate(new Network(values[0].length, List.of(layer)), values);
            if (layer instanceof SparseAffine) {
                assertThat(Streams.zip(
                                bounds.next().stream(),
                                ManifoldDomain.spans(List.of(values)).stream(),
                                Interval::contains))
                        .doesNotContain(false);
            }
        }
    }

    /** An exporter that writes nothing, and keeps the edition. */
    private static final class CapturingPlugin implements Plugin {
        private Edition edition;

        @Override
        public String name() {
            return "capture";
        }

        @Override
        public List<Provider<Exporter>> exporters() {
            return List.of(new Provider<>("capture", "keeps the edition", List.of(), settings -> source -> {
                edition = source.edition(Precision.FLOAT32);
                return new Exporter.Plan(edition, out -> {});
            }));
        }
    }
}
