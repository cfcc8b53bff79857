package dev.epsnet.runtime.internal.model;

import static dev.epsnet.runtime.ModelFixtures.EPSNET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Dataset;
import dev.epsnet.api.Model;
import dev.epsnet.runtime.table.DatasetReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Models that the first release saved, each beside a table of what that release predicted with it. */
class ReleasedModelsTest {
    private static final Path SAMPLES = Path.of("src/test/resources/format-1");

    @ParameterizedTest
    @CsvSource({
        "compose, PROVED",
        "compact, PROVED",
        "taylor-grid, PROVED",
        "taylor-atlas, SAMPLED",
        "bumps, CONDITIONAL",
        "transformer, SAMPLED",
        "narrow-transformer, SAMPLED",
        "fit, STATISTICAL"
    })
    void itOpensPredictsAsItDidAndVerifies(String name, Certificate.Kind kind, @TempDir Path folder) {
        Model model = EPSNET.load(SAMPLES.resolve(name + ".epsnet"));
        Dataset recorded = new DatasetReader(List.of("f"), List.of(Model.COVERAGE_COLUMN), Optional.empty(), false)
                .read(SAMPLES.resolve(name + ".csv"));
        assertThat(model.inputs()).isEqualTo(recorded.inputs());
        assertThat(model.certificate().kind()).isEqualTo(kind);
        double[][] points = recorded.points();
        assertThat(points.length).isPositive();
        for (int row = 0; row < points.length; row++) {
            assertThat(model.predict(points[row])[0]).isCloseTo(recorded.values("f")[row], within(1e-12));
            assertThat(model.inDomain(points[row])).isTrue();
        }

        // Verifying searches afresh for an error that was not proved.
        Certificate.Kind verified = kind == Certificate.Kind.CONDITIONAL ? Certificate.Kind.SAMPLED : kind;
        assertThat(EPSNET.verify(model).certificate().kind()).isEqualTo(verified);

        Path again = folder.resolve("again.epsnet");
        EPSNET.save(model, again);
        assertThat(EPSNET.load(again).circuit()).isEqualTo(model.circuit());
        assertThat(EPSNET.load(again).certificate()).isEqualTo(model.certificate());
    }
}
