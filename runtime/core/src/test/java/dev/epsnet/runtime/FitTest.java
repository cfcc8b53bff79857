package dev.epsnet.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Dataset;
import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.Training;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.SparseAffine;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FitTest {
    private static final Epsnet EPSNET = Epsnet.create();

    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void noiseFreeRowsAreFittedToHighPrecisionByARealNetwork() {
        Model model = EPSNET.fit(data(uniform(2500, 2), FitTest::wave, 0));
        double[][] fresh = uniform(300, 2);
        assertThat(error(model, fresh, FitTest::wave)).isLessThan(1e-7);
        double[][] some = {fresh[0], fresh[1], {-0.2, 1.3}, {1e4, -1e6}};
        assertThat(column(model.predictLiterally(some))).containsExactly(column(model.predict(some)), within(1e-9));
        assertThat(model.inDomain(some)).containsExactly(true, true, false, false);
        assertThat(model.predict(fresh[7])).isEqualTo(model.predict(fresh)[7]);
    }

    @Test
    void noisyRowsGetHonestScoresAndIntervals() {
        Model model = EPSNET.fit(data(uniform(1200, 5), FitTest::wave, 0.1));
        Training.Score score = model.training().orElseThrow().scores().get(0);
        assertThat(error(model, uniform(500, 5), FitTest::wave)).isLessThan(0.035);
        assertThat(score.error()).isBetween(0.095, 0.115).isLessThan(score.neighbours());
        assertThat(score.neighbours()).isLessThan(score.linear());
        assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.STATISTICAL);
        assertThat(coverage(model, data(uniform(3000, 5), FitTest::wave, 0.1))).isBetween(0.88, 0.93);
    }

    @Test
    void replicatesFlatterNeitherTheFitNorTheIntervals() {
        Dataset plain = data(uniform(200, 3), FitTest::wave, 0.2);
        double[][] tripled = IntStream.range(0, 600)
                .mapToObj(row -> Arrays.stream(plain.points()[row % 200])
                        .map(value -> value + 1e-4 * random.nextGaussian())
                        .toArray())
                .toArray(double[][]::new);
        Model model = EPSNET.fit(Dataset.of(plain.inputs(), tripled)
                .target(
                        "y",
                        IntStream.range(0, 600)
                                .mapToDouble(row -> plain.values("y")[row % 200])
                                .toArray()));
        double[][] fresh = uniform(1000, 3);
        assertThat(model.training().orElseThrow().groups()).isBetween(190, 200);
        assertThat(error(model, fresh, FitTest::wave)).isLessThan(1.3 * error(EPSNET.fit(plain), fresh, FitTest::wave));
        assertThat(coverage(model, data(fresh, FitTest::wave, 0.2))).isBetween(0.85, 0.96);
    }

    @Test
    void namedGroupsAreHeldOutWhole() {
        double[] batchEffects =
                DoubleStream.generate(random::nextGaussian).limit(30).toArray();
        double[][] points = uniform(300, 2);
        List<Integer> batches =
                IntStream.range(0, 300).mapToObj(row -> row % 30).toList();
        IntStream.range(0, 300).forEach(row -> points[row][0] = (row % 30 + points[row][0] / 2) / 30);
        Dataset data = Dataset.of(List.of("time", "other"), points)
                .target(
                        "y",
                        batches.stream()
                                .mapToDouble(batch -> batchEffects[batch])
                                .toArray());
        assertThat(heldOutError(EPSNET.fit(data.groupedBy(batches)))).isGreaterThan(0.7);
        assertThat(heldOutError(EPSNET.fit(data))).isLessThan(0.5);
    }

    @Test
    void validationRowsJudgeTheModelAndAreNeverFitted() {
        Dataset shifted = data(uniform(50, 2), x -> wave(x) + 0.5, 0);
        Model model = EPSNET.fit(data(uniform(300, 2), FitTest::wave, 0), FitOptions.DEFAULTS.withValidation(shifted));
        assertThat(heldOutError(model)).isCloseTo(0.5, within(0.1));
        assertThat(model.training().orElseThrow().refitted()).isFalse();
        assertThat(error(model, shifted.points(), FitTest::wave)).isLessThan(0.2);
    }

    @Test
    void aLimitOnWeightsIsKeptAndCostsAccuracy() {
        Dataset data = data(uniform(600, 2), FitTest::wave, 0);
        Model small = EPSNET.fit(data, FitOptions.DEFAULTS.withMaxWeights(1500));
        Model larger = EPSNET.fit(data, FitOptions.DEFAULTS.withMaxWeights(60_000));
        assertThat(small.size().weights()).isLessThanOrEqualTo(1500);
        assertThat(larger.size().weights()).isLessThanOrEqualTo(60_000).isEqualTo(nonzeros(larger.network()));
        assertThat(heldOutError(larger)).isLessThan(0.1 * heldOutError(small));
        assertThatThrownBy(
                        () -> EPSNET.fit(data(uniform(20, 2), FitTest::wave, 0), FitOptions.DEFAULTS.withMaxWeights(2)))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("The smallest that was found has");
    }

    @Test
    void theFileDoesNotDependOnThreadsAndLoadsAsTheSameModel(@TempDir Path folder) {
        Dataset one = data(uniform(400, 3), FitTest::wave, 0.05);
        Dataset data = one.target(
                "z", Arrays.stream(one.points()).mapToDouble(x -> 1e6 + x[2]).toArray());
        Model model = Epsnet.builder().threads(3).create().fit(data);
        EPSNET.save(model, folder.resolve("many"));
        EPSNET.save(Epsnet.builder().threads(1).create().fit(data), folder.resolve("one"));
        assertThat(folder.resolve("many")).hasSameBinaryContentAs(folder.resolve("one"));
        Model loaded = EPSNET.load(folder.resolve("one"));
        double[][] fresh = uniform(20, 3);
        assertThat(loaded.predict(fresh)).isDeepEqualTo(model.predict(fresh));
        assertThat(loaded.predict(fresh[0])[1]).isCloseTo(1e6 + fresh[0][2], within(1e-6));
        assertThat(loaded.training()).isEqualTo(model.training());
        assertThat(EPSNET.verify(loaded).certificate()).isEqualTo(model.certificate());
    }

    @Test
    void constantAndRepeatedColumnsAndMoreColumnsThanRowsAreFittedAsUsual() {
        UnaryOperator<double[][]> widened = points -> Arrays.stream(points)
                .map(x -> IntStream.range(0, 90)
                        .mapToDouble(j -> j == 0 ? 7 : j < 3 ? x[0] : Math.sin(j + x[0] * j / 30))
                        .toArray())
                .toArray(double[][]::new);
        ToDoubleFunction<double[]> target = x -> Math.exp(x[1]);
        assertThat(error(
                        EPSNET.fit(data(widened.apply(uniform(40, 1)), target, 0)),
                        widened.apply(uniform(50, 1)),
                        target))
                .isLessThan(1e-3);
    }

    @Test
    void oneInputWithTwoValuesIsNoiseAndAConstantTargetIsExact() {
        double[][] levels =
                IntStream.range(0, 60).mapToObj(row -> new double[] {row % 3}).toArray(double[][]::new);
        Model model = EPSNET.fit(Dataset.of(List.of("level"), levels)
                .target(
                        "y",
                        IntStream.range(0, 60)
                                .mapToDouble(row -> row % 3 + row % 2)
                                .toArray())
                .target("same", DoubleStream.generate(() -> 4).limit(60).toArray()));
        assertThat(model.predict(new double[] {1})[0]).isCloseTo(1.5, within(0.1));
        assertThat(model.predictLiterally(levels)[2][1]).isCloseTo(4, within(1e-12));
    }

    @Test
    void aTargetThatSaturatesIsFittedWithItsKinks() {
        ToDoubleFunction<double[]> share = x -> Math.max(0, Math.min(1, 6 * (x[0] - x[1] * x[1])));
        Model model = EPSNET.fit(data(uniform(500, 2), share, 0));
        double[][] fresh = uniform(500, 2);
        assertThat(error(model, fresh, share)).isLessThan(0.01);
    }

    @Test
    void aFewColumnsThatMatterAreFoundAmongMany() {
        ToDoubleFunction<double[]> target = x -> Math.sin(3 * x[7]) + x[140] * x[141];
        Dataset validation = data(uniform(200, 150), target, 0);
        Model model = EPSNET.fit(data(uniform(600, 150), target, 0), FitOptions.DEFAULTS.withValidation(validation));
        double[][] fresh = uniform(200, 150);
        assertThat(error(model, fresh, target)).isLessThan(0.05);
        double[][] one = {fresh[0]};
        assertThat(model.predictLiterally(one)[0]).containsExactly(model.predict(fresh[0]), within(1e-9));
    }

    @Test
    void dataThatCannotBeFittedIsRefusedWithItsCause() {
        assertThatThrownBy(() -> EPSNET.fit(data(uniform(9, 2), FitTest::wave, 0)))
                .hasMessageContaining("has 9 rows");
        assertThatThrownBy(() -> EPSNET.fit(data(new double[20][2], FitTest::wave, 1)))
                .hasMessageContaining("same value in all rows");
        assertThatThrownBy(() ->
                        EPSNET.fit(data(uniform(20, 2), FitTest::wave, 0).groupedBy(Collections.nCopies(20, "a"))))
                .hasMessageContaining("one group");
        assertThatThrownBy(() -> Dataset.of(List.of("x"), new double[][] {{1}, {Double.NaN}}))
                .hasMessageContaining("Row 2 has NaN for 'x'");
    }

    private static double wave(double[] x) {
        return Math.sin(5 * x[0]) * Math.cos(3 * x[1]);
    }

    private double[][] uniform(int rows, int columns) {
        return Stream.generate(() -> random.doubles(columns).toArray())
                .limit(rows)
                .toArray(double[][]::new);
    }

    private Dataset data(double[][] points, ToDoubleFunction<double[]> target, double noise) {
        return Dataset.of(
                        IntStream.range(0, points[0].length)
                                .mapToObj(j -> "x" + j)
                                .toList(),
                        points)
                .target(
                        "y",
                        Arrays.stream(points)
                                .mapToDouble(x -> target.applyAsDouble(x) + noise * random.nextGaussian())
                                .toArray());
    }

    private static double[] column(double[][] values) {
        return Arrays.stream(values).mapToDouble(row -> row[0]).toArray();
    }

    private static double error(Model model, double[][] points, ToDoubleFunction<double[]> truth) {
        return MathArrays.distance(
                        column(model.predict(points)),
                        Arrays.stream(points).mapToDouble(truth).toArray())
                / Math.sqrt(points.length);
    }

    private static double heldOutError(Model model) {
        return model.training().orElseThrow().scores().get(0).error();
    }

    private static double coverage(Model model, Dataset fresh) {
        double[] misses = MathArrays.ebeSubtract(column(model.predict(fresh.points())), fresh.values("y"));
        return (double) Arrays.stream(misses)
                        .filter(miss -> Math.abs(miss) <= model.certificate().bound())
                        .count()
                / misses.length;
    }

    private static long nonzeros(Network network) {
        long count = 0;
        for (Layer layer : network.layers()) {
            if (layer instanceof SparseAffine map) {
                count += IntStream.range(0, map.end(map.rows() - 1))
                        .filter(entry -> map.weight(entry) != 0)
                        .count();
                count += IntStream.range(0, map.rows())
                        .filter(row -> map.bias(row) != 0)
                        .count();
            }
        }
        return count;
    }
}
