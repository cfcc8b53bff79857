package dev.epsnet.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.linalg.Matrices;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FitStagesTest {
    private static final Workers SERIAL = Workers.SERIAL;

    private final SplittableRandom random = new SplittableRandom(1);

    // The sizes take the paths for single rows, for small groups, and for groups with more rows than there are terms.
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 12})
    void theClosedFormIsTheErrorOfReallyLeavingEachGroupOut(int groupSize) {
        int rows = 48;
        double[][] terms = uniform(5, rows);
        double[] values = uniform(1, rows)[0];
        double[] heights =
                MathArrays.normalizeArray(random.doubles(rows, 0.5, 1).toArray(), rows);
        double[] penalties = {0.1, 0.2, 0.3, 0.4, 0.5};
        int[] groups =
                IntStream.range(0, rows).map(row -> row % (rows / groupSize)).toArray();
        double[][] byRow = Matrices.transposed(terms);
        double expected = 0;
        for (int out = 0; out < rows; out++) {
            RealMatrix gram = MatrixUtils.createRealDiagonalMatrix(penalties);
            RealVector moments = new ArrayRealVector(terms.length);
            for (int row = 0; row < rows; row++) {
                RealVector at = new ArrayRealVector(byRow[row]);
                double weight = groups[row] == groups[out] ? 0 : heights[row];
                gram = gram.add(at.outerProduct(at).scalarMultiply(weight));
                moments = moments.add(at.mapMultiply(weight * values[row]));
            }
            double miss = values[out]
                    - MatrixUtils.inverse(gram).operate(moments).dotProduct(new ArrayRealVector(byRow[out]));
            expected += heights[out] * heights[out] * miss * miss;
        }
        assertThat(new RidgeRegression(terms, values, heights, groups)
                        .leaveOut()
                        .error(penalties))
                .isCloseTo(expected, within(1e-7));
    }

    @Test
    void monomialsFavourTheWideCoordinates() {
        ChartMonomials monomials = ChartMonomials.leading(List.of(new double[] {0.9, 0.0999, 0.0001}), 4);
        double[] terms = Matrices.transposed(monomials.at(new double[][] {{2}, {3}}, 1))[0];
        assertThat(terms)
                .containsExactly(
                        new double[] {1, 2, 3, 4 / Math.sqrt(2), 8 / Math.sqrt(6), 6, 12 / Math.sqrt(2)},
                        within(1e-12));
    }

    @Test
    void aCoverRecoversASmoothFunctionAndItsGradient() {
        ChartCover cover =
                ChartCover.fit(rows(1500), new CoverSettings(200, 4, 40, false, false), RidgePenalty.USUAL, 0, SERIAL);
        double[][] at = {{0.3, -0.4}};
        assertThat(cover.values(at, SERIAL)[0]).isCloseTo(target(at[0]), within(1e-7));
        assertThat(cover.gradients(at, SERIAL)[0])
                .containsExactly(new double[] {2 * Math.cos(0.6) * Math.exp(-0.4), target(at[0])}, within(1e-5));
    }

    @Test
    void aCoverIsTheSameIfEveryStepAndResultTravelsAsBytes() {
        LabelledRows all = rows(2000);
        LearnedMetric metric =
                LearnedMetric.plain(all.sample(300), InputProjection.principal(all, ColumnScaling.EACH, 2), 0, SERIAL);
        CoverSettings settings = new CoverSettings(150, 4, 40, true, true);
        double[][] at = metric.projection.of(uniform(20, 2));
        assertThat(ChartCover.fit(new RemoteTable(all).in(metric, SERIAL), settings, RidgePenalty.USUAL, 0, SERIAL)
                        .values(at, SERIAL))
                .isEqualTo(ChartCover.fit(all.in(metric, SERIAL), settings, RidgePenalty.USUAL, 0, SERIAL)
                        .values(at, SERIAL));
    }

    @Test
    void whatJudgesAPenaltyStaysSmallHoweverLargeTheGroups() {
        int rows = 20_000;
        double[] heights = random.doubles(rows, 0.5, 1).toArray();
        int[] groups = IntStream.range(0, rows).map(row -> row % 3).toArray();
        double[][] terms = uniform(10, rows);
        double[] values = uniform(1, rows)[0];
        LeaveGroupOut leaveOut = new RidgeRegression(terms, values, heights, groups).leaveOut();
        assertThat(bytes(leaveOut).length).isLessThan(bytes(terms).length / 10);
        // The values are noise, so each miss is about the value itself.
        double mean = Arrays.stream(heights).average().orElseThrow();
        double expected = IntStream.range(0, rows)
                .mapToDouble(row -> Math.pow(heights[row] * values[row], 2) / mean)
                .sum();
        assertThat(leaveOut.error(new double[10])).isCloseTo(expected, within(0.1 * expected));
    }

    @Property(tries = 40, seed = "1")
    void foldsKeepGroupsWholeAndHoldNoRowOutTwice(
            @ForAll @IntRange(min = 2, max = 900) int groups, @ForAll @IntRange(min = 1, max = 30) int size) {
        int count = groups * size;
        LabelledRows rows = new LabelledRows(
                new double[count][0],
                IntStream.range(0, count).asDoubleStream().toArray(),
                IntStream.range(0, count).map(row -> row % groups).toArray());
        List<ValidationFold> folds = ValidationFold.split(rows, 0);
        for (ValidationFold fold : folds) {
            Set<Integer> held = Arrays.stream(fold.held().groups()).boxed().collect(Collectors.toSet());
            assertThat(held).hasSizeBetween(1, groups - 1);
            assertThat(Arrays.stream(fold.training().sample(count).groups()).anyMatch(held::contains))
                    .isFalse();
            assertThat(fold.training().size() + fold.held().size()).isEqualTo(count);
        }
        double[] held = ValidationFold.allHeld(folds).values();
        assertThat(Arrays.stream(held).distinct().count())
                .isEqualTo(held.length)
                .isGreaterThanOrEqualTo(Math.min(count, 1500));
    }

    @Test
    void aMixtureAveragesIndependentErrorsAsFarAsItCanAfford() {
        double[][] misses = uniform(3, 4000);
        Arrays.setAll(misses[2], row -> misses[0][row] + 30 * misses[2][row]);
        assertThat(CoverMixture.best(misses, new double[] {0.4, 0.4, 0.1}).weights())
                .containsExactly(new double[] {0.5, 0.5, 0}, within(0.03));
        assertThat(CoverMixture.best(misses, new double[] {0.6, 0.6, 0.1}).used())
                .hasSize(1);
    }

    private LabelledRows rows(int count) {
        double[][] points = uniform(count, 2);
        return new LabelledRows(
                points,
                Arrays.stream(points).mapToDouble(FitStagesTest::target).toArray(),
                IntStream.range(0, count).toArray());
    }

    private static double target(double[] point) {
        return Math.sin(2 * point[0]) * Math.exp(point[1]);
    }

    private double[][] uniform(int rows, int columns) {
        return Stream.generate(() -> random.doubles(columns, -1, 1).toArray())
                .limit(rows)
                .toArray(double[][]::new);
    }

    /** Rows that nothing reaches or leaves except as a copy. */
    private record RemoteTable(LabelledRows rows) implements FitTable {
        @Override
        public int size() {
            return rows.size();
        }

        @Override
        public LabelledRows sample(int most) {
            return copied(rows.sample(most));
        }

        @Override
        public FitTable in(LearnedMetric metric, Workers workers) {
            return new RemoteTable(rows.in(copied(metric), workers));
        }

        @Override
        public CoverNeighbourhoods around(ChartCentres centres, int rowsPerChart, Workers workers) {
            CoverNeighbourhoods near = rows.around(copied(centres), rowsPerChart, workers);
            return (from, to) -> new RemoteChartValues<>(near.between(from, to));
        }
    }

    private record RemoteChartValues<T>(ChartValues<T> values) implements ChartValues<T> {
        @Override
        public <R> ChartValues<R> map(PortableFunction<T, R> step) {
            return new RemoteChartValues<>(values.map(copied(step)));
        }

        @Override
        public <R extends Serializable> List<R> collect(PortableFunction<T, R> step) {
            return values.collect(copied(step)).stream()
                    .map(FitStagesTest::copied)
                    .toList();
        }
    }

    private static byte[] bytes(Serializable value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        } catch (IOException failure) {
            throw new AssertionError(failure);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings("unchecked")
    private static <T extends Serializable> T copied(T value) {
        try {
            return (T) new ObjectInputStream(new ByteArrayInputStream(bytes(value))).readObject();
        } catch (IOException | ClassNotFoundException failure) {
            throw new AssertionError(failure);
        }
    }
}
