package dev.epsnet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginTest {
    private static final Problem PROBLEM = Problem.on(
                    Manifolds.ofType("parabola").with("height", 2))
            .target("sin(x1) + x2")
            .epsilon(1e-3);

    private final Epsnet epsnet =
            Epsnet.builder().plugin(new CurvesPlugin("parabola")).create();

    @Test
    void aManifoldThatGivesOnlyFormulasIsBuiltOnAndProved() {
        Model model = epsnet.build(PROBLEM);
        assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
        assertThat(model.certificate().bound()).isLessThanOrEqualTo(1e-3);
        for (int step = -50; step <= 50; step++) {
            double t = step / 50.0;
            double[] point = {t, 2 * t * t};
            assertThat(model.predict(point)[0])
                    .isCloseTo(
                            Math.sin(t) + point[1], within(model.certificate().bound()));
            assertThat(model.inDomain(point)).isTrue();
        }
        assertThat(model.inDomain(new double[] {0, 1})).isFalse();
    }

    @Test
    void aSavedModelNamesThePluginThatItNeeds(@TempDir Path folder) {
        Path file = folder.resolve("model.epsnet");
        epsnet.save(epsnet.build(PROBLEM), file);
        assertThat(epsnet.verify(epsnet.load(file)).certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
        assertThatThrownBy(() -> Epsnet.create().load(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("'parabola' of the plugin curves");
    }

    @Test
    void twoProvidersOfOneNameAreAnError() {
        assertThatThrownBy(() ->
                        Epsnet.builder().plugin(new CurvesPlugin("sphere")).create())
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("epsnet-manifolds", "and curves both offer the manifold 'sphere'");
    }

    private record CurvesPlugin(String type) implements Plugin {
        @Override
        public String name() {
            return "curves";
        }

        @Override
        public List<Provider<Manifold>> manifolds() {
            return List.of(new Provider<>(
                    type,
                    "an arc of a parabola",
                    List.of(Option.optional("height", "its height at both ends", 1)),
                    settings -> parabola(settings.get("height").number())));
        }

        private static Manifold parabola(double height) {
            List<Piece> pieces =
                    List.of(Piece.of(List.of(new Parameter("t", Interval.UNIT, false)), List.of("t", height + "*t^2")));
            return () -> pieces;
        }
    }
}
