package dev.epsnet.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.ExportOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.Variable;

class SolverExportTest {
    private static final Epsnet EPSNET = Epsnet.create();
    private static final ExportOptions SOLVER = ExportOptions.DEFAULTS.withProfile("solver");
    private static final BuildOptions FLOAT32 = BuildOptions.DEFAULTS.withPrecision(Precision.FLOAT32);
    private static final Spec SQUARE = Manifolds.box(Manifolds.range("x", -1, 1), Manifolds.range("y", -1, 2));

    @TempDir
    Path folder;

    /** Two valleys in x, of which the left is the deeper: the minimum is -1/2, at (-1, 0.3). */
    @Test
    void aMixedIntegerSolverFindsTheFormulasMinimum() throws IOException {
        double epsilon = 1e-2;
        Spec box = Manifolds.box(Manifolds.range("x", -1.5, 1.5), Manifolds.range("y", -1, 1));
        Problem problem = Problem.on(box)
                .target("(abs(x) - 1)^2 + abs(x + 1)/5 + (y - 0.3)^2 - 0.5")
                .epsilon(epsilon);
        SolverExportReader chain = export(EPSNET.build(problem, FLOAT32), SOLVER);

        ExpressionsBasedModel program = new ExpressionsBasedModel();
        List<Variable> inputs =
                chain.inputs().stream().map(range -> variable(program, range)).toList();
        List<Variable> values = inputs;
        for (SolverExportReader.GemmLayer layer : chain.layers()) {
            boolean isLast = chain.layers().indexOf(layer) == chain.layers().size() - 1;
            List<Variable> next = new ArrayList<>();
            for (Interval bounds : layer.bounds()) {
                Variable sum = variable(program, bounds);
                Expression equation = program.addExpression()
                        .level(-layer.biases()[next.size()])
                        .set(sum, -1);
                for (int column = 0; column < values.size(); column++) {
                    equation.set(values.get(column), layer.weights()[next.size()][column]);
                }
                next.add(isLast || bounds.low() >= 0 ? sum : relu(program, sum, bounds));
            }
            values = next;
        }
        values.get(0).weight(1);
        Optimisation.Result result = program.minimise();

        assertThat(result.getState().isOptimal()).as("%s", result.getState()).isTrue();
        assertThat(result.getValue()).isCloseTo(-0.5, within(epsilon));
        double x = result.doubleValue(0);
        double y = result.doubleValue(1);
        assertThat(Math.pow(Math.abs(x) - 1, 2) + Math.abs(x + 1) / 5 + Math.pow(y - 0.3, 2) - 0.5)
                .isCloseTo(-0.5, within(2 * epsilon));
    }

    private static Variable variable(ExpressionsBasedModel program, Interval range) {
        return program.addVariable().lower(range.low()).upper(range.high());
    }

    /** The big-M form, whose constants are the exported bounds. */
    private static Variable relu(ExpressionsBasedModel program, Variable sum, Interval bounds) {
        Variable value = variable(program, bounds.max(Interval.ZERO));
        Variable active = program.addVariable().binary();
        program.addExpression().lower(0).set(value, 1).set(sum, -1);
        program.addExpression().upper(-bounds.low()).set(value, 1).set(sum, -1).set(active, -bounds.low());
        program.addExpression().upper(0).set(value, 1).set(active, -Math.max(0, bounds.high()));
        return value;
    }

    static List<Arguments> networks() {
        Problem wave = Problem.on(SQUARE).target("sin(2*x)*exp(y/2)").epsilon(5e-3);
        Problem circle = Problem.on(Manifolds.sphere(1))
                .target("exp(x1)*x2")
                .epsilon(5e-3)
                .construction("compact");
        Problem grid = Problem.on(Manifolds.box(Manifolds.range("x", 0, 1)))
                .target("sin(x)/2")
                .epsilon(2e-2)
                .construction("taylor-grid")
                .functionClass("sobolev:2");
        return Stream.of(
                        wave.construction("compose"),
                        wave.construction("compact"),
                        wave.activation("leaky-relu:0.2").epsilon(5e-2),
                        circle,
                        grid)
                .flatMap(problem ->
                        Stream.of(Precision.values()).map(precision -> Arguments.of(problem.spec(), precision)))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("networks")
    void everyNeuronStaysInItsBoundsAndMostFillThem(Spec problem, Precision precision) throws IOException {
        SolverExportReader chain =
                export(EPSNET.build(Problem.from(problem), FLOAT32), SOLVER.withPrecision(precision));
        SplittableRandom random = new SplittableRandom(1);
        List<double[]> values = Stream.generate(() -> chain.inputs().stream()
                        .mapToDouble(range -> range.at(random.nextDouble(-0.1, 1.1)))
                        .toArray())
                .limit(400)
                .toList();
        List<Double> excesses = new ArrayList<>();
        for (SolverExportReader.GemmLayer layer : chain.layers()) {
            values = values.stream().map(layer::apply).toList();
            List<Interval> seen = ManifoldDomain.spans(values);
            for (int row = 0; row < seen.size(); row++) {
                Interval bounds = layer.bounds().get(row);
                assertThat(bounds.contains(seen.get(row)))
                        .as("%s holds %s", bounds, seen.get(row))
                        .isTrue();
                if (!seen.get(row).isPoint()) {
                    excesses.add(bounds.width() / seen.get(row).width());
                }
            }
            values.forEach(sums -> Arrays.setAll(sums, row -> Math.max(sums[row], 0)));
        }
        Collections.sort(excesses);
        assertThat(excesses.get(excesses.size() / 2)).isLessThan(2);
    }

    @Test
    void theInputBoundsOfABoxAreItsRanges() throws IOException {
        SolverExportReader chain =
                export(EPSNET.build(Problem.on(SQUARE).target("x*y").epsilon(1e-2)), SOLVER);
        assertThat(chain.inputs()).containsExactly(new Interval(-1, 1), new Interval(-1, 2));
    }

    @Test
    void aDenseFileThatWouldBeTooLargeIsRefusedAndNothingIsWritten() {
        Model model = EPSNET.build(Problem.on(Manifolds.box(Manifolds.range("x", 0, 1), Manifolds.range("y", 0, 1)))
                .target("sin(x + y)/2")
                .epsilon(3e-4)
                .construction("taylor-grid")
                .functionClass("sobolev:2"));
        assertThatThrownBy(() -> export(model, SOLVER.withPrecision(Precision.FLOAT64)))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContainingAll("ONNX holds at most", "--profile runtime");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void ifOneFileCannotBeWrittenNoneIs() throws IOException {
        Model model = EPSNET.build(Problem.on(SQUARE).target("x*y").epsilon(1e-2));
        Files.writeString(folder.resolve("model.onnx"), "earlier");
        Files.createDirectory(folder.resolve("model.onnx.neurons.json"));
        assertThatThrownBy(() -> export(model, SOLVER)).hasMessageContaining("model.onnx.neurons.json");
        assertThat(folder.resolve("model.onnx")).hasContent("earlier");
        assertThat(folder.resolve("model.onnx.bounds.json")).doesNotExist();
    }

    private SolverExportReader export(Model model, ExportOptions options) throws IOException {
        Path file = folder.resolve("model.onnx");
        EPSNET.export(model, file, options);
        return SolverExportReader.read(file);
    }
}
