package dev.epsnet.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Export;
import dev.epsnet.api.ExportOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Task;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A model outlives the plugin whose construction made it. */
class AbsentConstructionTest {
    private static final Epsnet WITHOUT = Epsnet.create();

    @TempDir
    private Path folder;

    @Test
    void itIsProvedAgainAndExportedWithAProof() {
        Model model = savedAndLoaded(1e-3);
        assertThat(model.recipe().construction().plugin()).isEqualTo("squares");
        assertThat(WITHOUT.verify(model).certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
        assertThat(inFloat32(model).certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
    }

    @Test
    void anExportThatMissesTheToleranceIsRefusedForThatReason() {
        Model model = savedAndLoaded(1e-9);
        assertThatThrownBy(() -> inFloat32(model))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("Export it with --precision float64");
    }

    private Export inFloat32(Model model) {
        return WITHOUT.export(
                model, folder.resolve("model.onnx"), ExportOptions.DEFAULTS.withPrecision(Precision.FLOAT32));
    }

    private Model savedAndLoaded(double epsilon) {
        Epsnet with = Epsnet.builder().plugin(new SquaresPlugin()).create();
        Problem problem = Problem.on(Manifolds.box(Manifolds.range("x", -1, 1)))
                .target("x^2")
                .epsilon(epsilon)
                .construction("square")
                .option("share", 0.25);
        Path file = folder.resolve("model.epsnet");
        with.save(with.build(problem), file);
        return WITHOUT.load(file);
    }

    private record SquaresPlugin() implements Plugin {
        @Override
        public String name() {
            return "squares";
        }

        @Override
        public List<Provider<Construction>> constructions() {
            return List.of(new Provider<>(
                    "square",
                    "the square of the input",
                    List.of(Option.optional("share", "of the tolerance", 0.5)),
                    settings -> new OneSquare(settings.get("share").number())));
        }
    }

    private record OneSquare(double share) implements Construction {
        @Override
        public Optional<String> objection(Task task) {
            return Optional.empty();
        }

        @Override
        public ProofMethod proofMethod() {
            return ProofMethod.CELLS;
        }

        @Override
        public Draft draft(Task task) {
            CircuitBuilder builder = new CircuitBuilder(1);
            Affine input = builder.clamp(builder.inputs().get(0), new Interval(-1.5, 1.5));
            Circuit circuit = builder.build(List.of(
                    builder.square(input, 2, share * task.tolerances().get(0).amount())));
            return () -> circuit;
        }
    }
}
