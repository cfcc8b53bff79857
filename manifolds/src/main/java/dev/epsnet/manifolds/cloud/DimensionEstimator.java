package dev.epsnet.manifolds.cloud;

import dev.epsnet.api.Dimension;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.PrincipalComponents;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** Estimates intrinsic dimension from the neighbourhoods of a bounded number of its points, the probes. */
public final class DimensionEstimator {
    private static final int MAX_POINTS = 200_000;
    private static final int DISTANCE_PROBES = 2000;
    private static final int LIKELIHOOD_NEIGHBOURS = 20;
    private static final int COMPONENT_PROBES = 60;
    private static final int FINEST = 32;
    private static final int COARSEST = 1024;
    private static final int MAX_COMPONENTS = 32;

    /** A gap down to a variance of zero is reported as this. */
    private static final double WIDEST_GAP = 1e12;

    /** A table this narrow, whose deviations differ this much, is taken to mix units. */
    private static final int FEW_COLUMNS = 32;

    private static final double UNLIKE_DEVIATIONS = 4;

    private final double[][] points;
    private final SquaredDistances distances;
    private final Workers workers;

    private DimensionEstimator(double[][] points, Workers workers) {
        this.points = points;
        this.distances = new SquaredDistances(points);
        this.workers = workers;
    }

    /** Whether the columns seem to be in different units, so that distances would ignore some of them. */
    public static boolean mixesUnits(double[][] points) {
        return points.length > 0
                && points[0].length <= FEW_COLUMNS
                && new ColumnStatistics(points).disparity() > UNLIKE_DEVIATIONS;
    }

    public static Dimension estimate(double[][] all, boolean standardises, Workers workers) {
        int[] distinct = NearDuplicates.firsts(NearDuplicates.exact(all));
        if (distinct.length < 3) {
            throw new BadInputException(
                    "A dimension needs at least 3 different rows, but the data has " + distinct.length + ".");
        }
        // The order is random from here on, so the first points serve as probes.
        double[][] sample = Arrays.stream(OrderStatistics.drawn(MAX_POINTS, distinct.length, new SplittableRandom(0)))
                .mapToObj(drawn -> all[distinct[drawn]])
                .toArray(double[][]::new);
        ColumnStatistics columns = new ColumnStatistics(sample);
        double[] factors = Arrays.stream(columns.standardising())
                .map(factor -> standardises ? factor : 1)
                .toArray();
        DimensionEstimator estimator = new DimensionEstimator(columns.centred(sample, factors), workers);
        List<double[]> radii = estimator.radii();
        int width = all[0].length;
        return new Dimension(
                estimator.scales(),
                likelihood(radii, LIKELIHOOD_NEIGHBOURS, width),
                likelihood(radii, 2, width),
                all.length - distinct.length,
                standardises);
    }

    /** For each of the first points, itself and its neighbours, nearest first. They are shared, and not copied. */
    private List<double[][]> neighbourhoods(int probes, int size) {
        double[][] chosen = Arrays.copyOf(points, Math.min(probes, points.length));
        double[][][] found = new double[chosen.length][][];
        distances.from(
                chosen,
                workers,
                (probe, shifted) -> found[probe] = Matrices.at(points, OrderStatistics.lowest(shifted, size)));
        return List.of(found);
    }

    /** Each probe's distances to its nearest neighbours, ascending. */
    private List<double[]> radii() {
        List<double[][]> around = neighbourhoods(DISTANCE_PROBES, LIKELIHOOD_NEIGHBOURS + 1);
        return IntStream.range(0, around.size())
                .mapToObj(probe -> Arrays.stream(around.get(probe))
                        .mapToDouble(point -> MathArrays.distance(point, points[probe]))
                        .filter(radius -> radius > 0)
                        .sorted()
                        .toArray())
                .toList();
    }

    /** Pooled over the inverses of the probes' estimates. On a grid, where neighbours tie, it is the number of columns. */
    private static double likelihood(List<double[]> radii, int neighbours, int width) {
        double inverse = radii.stream()
                .filter(each -> each.length > 1)
                .mapToDouble(each -> {
                    int last = Math.min(neighbours, each.length) - 1;
                    return Arrays.stream(each, 0, last)
                                    .map(radius -> Math.log(each[last] / radius))
                                    .sum()
                            / last;
                })
                .average()
                .orElse(0);
        return inverse > 1e-6 ? 1 / inverse : width;
    }

    private List<Dimension.Scale> scales() {
        int coarsest = Math.min(COARSEST, Math.max(FINEST, points.length / 4));
        List<double[][]> around = neighbourhoods(COMPONENT_PROBES, coarsest);
        return IntStream.iterate(FINEST, size -> size <= coarsest, size -> 2 * size)
                .mapToObj(size -> scale(around.stream()
                        .map(all -> Arrays.copyOf(all, Math.min(size, all.length)))
                        .toList()))
                .toList();
    }

    private Dimension.Scale scale(List<double[][]> around) {
        int size = around.get(0).length;
        // A few points span few directions, so the later components say nothing.
        double[] variances = new double[Math.min(points[0].length, Math.min(MAX_COMPONENTS, size / 2))];
        for (double[] local : workers.map(around, near -> localVariances(near, variances.length))) {
            Vectors.addTo(variances, 1, local);
        }
        int dimension = variances.length;
        double widest = 1;
        for (int count = 1; count < variances.length && widest < Dimension.CLEAR_GAP; count++) {
            double gap = Math.min(WIDEST_GAP, variances[count - 1] / variances[count]);
            dimension = gap > widest ? count : dimension;
            widest = gap > widest ? gap : widest;
        }
        double radius = IntStream.range(0, around.size())
                .mapToDouble(probe ->
                        MathArrays.safeNorm(MathArrays.ebeSubtract(around.get(probe)[size - 1], points[probe])))
                .average()
                .orElseThrow();
        return new Dimension.Scale(size, radius, dimension, widest);
    }

    /** Only the variances are kept, since each direction is as long as a row. */
    private static double[] localVariances(double[][] near, int components) {
        // Offsets from one of the points keep the mean accurate in a neighbourhood that is tiny beside the cloud.
        double[][] offsets = Matrices.offsets(near, near[0]);
        double[][] centred = Matrices.offsets(offsets, Vectors.mean(List.of(offsets)));
        return Arrays.copyOf(PrincipalComponents.of(centred, components).squares(), components);
    }
}
