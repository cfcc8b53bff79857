package dev.epsnet.approximators.net;

import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.approximators.smooth.Expansions;
import dev.epsnet.approximators.taylor.Jet;
import dev.epsnet.approximators.taylor.JetArithmetic;
import dev.epsnet.approximators.taylor.TaylorSpace;
import dev.epsnet.manifolds.geometry.Cell;
import dev.epsnet.manifolds.geometry.Domain;
import dev.epsnet.manifolds.geometry.Tangents;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.LUDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.util.MathArrays;

/**
 * Divides a manifold into cells, each within a radius of its own centre along the manifold. Intervals show this, so it
 * holds between samples too. Cells are as large as that allows and about as long as wide, which keeps their centres
 * apart by a similar distance.
 */
public final class Net {
    /** A longer side is first cut into stretches of this many cells, on which intervals are tight. */
    private static final int CELLS_PER_STRETCH = 12;

    private static final int VOLUME_SAMPLES = 200;

    private final Domain domain;
    private final double radius;
    private final TaylorSpace space;

    private Net(Domain domain, double radius) {
        this.domain = domain;
        this.radius = radius;
        this.space = TaylorSpace.of(domain.dimension(), 1);
    }

    /** About the number of cells. */
    public static double expectedSize(Domain domain, double radius) {
        double volume = domain.randomSites(new SplittableRandom(0))
                .limit(VOLUME_SAMPLES)
                .mapToDouble(site -> {
                    RealMatrix tangents = new Array2DRowRealMatrix(Tangents.at(domain, site), false);
                    double density = Math.sqrt(
                            Math.abs(new LUDecomposition(tangents.multiplyTransposed(tangents), 0).getDeterminant()));
                    return domain.piece(site.piece()).box().stream()
                            .mapToDouble(Interval::width)
                            .reduce(density, (a, b) -> a * b);
                })
                .average()
                .orElseThrow();
        return domain.cells().size()
                * volume
                / Math.pow(2 * radius / Math.sqrt(domain.dimension()), domain.dimension());
    }

    /**
     * The cells, with neighbours mostly close together in the list.
     *
     * @throws OutOfReachException if they are more than the limit
     */
    public static List<Cell> of(Domain domain, double radius, int limit, Workers workers) {
        double expected = expectedSize(domain, radius);
        Net net = new Net(domain, radius);
        List<Cell> cells = domain.cells();
        for (int before = 0; cells.size() > before; ) {
            if (Math.max(expected, cells.size()) > limit) {
                throw new OutOfReachException("Covering the manifold to within " + Wording.number(radius, 2) + " takes "
                        + (expected > limit ? "about " + Wording.number(expected, 2) + " points, which is " : "")
                        + "more than the limit of " + Wording.count(limit) + " points.");
            }
            before = cells.size();
            cells = workers.map(cells, net::divided).stream()
                    .flatMap(List::stream)
                    .toList();
        }
        return cells;
    }

    private List<Cell> divided(Cell cell) {
        List<Interval> halfSides =
                cell.box().stream().map(side -> Interval.of(side.radius())).toList();
        List<Jet> point = domain.piece(cell.piece())
                .coordinates()
                .evaluate(JetArithmetic.of(space), Expansions.variables(space, cell, halfSides));
        Interval[][] metric = metric(point);
        double[] squares = IntStream.range(0, metric.length)
                .mapToDouble(axis -> metric[axis][axis].magnitude())
                .toArray();
        double squaredRadius = Arrays.stream(metric)
                .flatMap(Arrays::stream)
                .mapToDouble(Interval::magnitude)
                .sum();
        if (Rounding.inflate(squaredRadius) <= radius * radius) {
            return List.of(cell);
        }
        if (!Double.isFinite(squaredRadius)) {
            return withoutTangents(cell);
        }
        int longest = IntStream.range(0, squares.length)
                .reduce((best, axis) -> squares[axis] > squares[best] ? axis : best)
                .orElseThrow();
        double skew = Math.min(2, squaredRadius / Arrays.stream(squares).sum());
        double needed = Math.ceil(Math.sqrt(squares[longest] * squares.length * skew) / radius);
        return cut(cell, longest, (int)
                Math.max(2, needed <= CELLS_PER_STRETCH ? needed : Math.min(4, needed / CELLS_PER_STRETCH)));
    }

    /** Encloses the inner products of a point's derivatives. */
    public static Interval[][] metric(List<Jet> point) {
        int dimension = point.get(0).space().variables();
        Interval[][] metric = new Interval[dimension][dimension];
        for (int axis = 0; axis < dimension; axis++) {
            for (int other = 0; other <= axis; other++) {
                Interval product = Interval.ZERO;
                for (Jet coordinate : point) {
                    Interval along = coordinate.term(1 + axis);
                    product = product.plus(other == axis ? along.square() : along.times(coordinate.term(1 + other)));
                }
                metric[axis][other] = product;
                metric[other][axis] = product;
            }
        }
        return metric;
    }

    /** Where a formula has no slope, as at the end of a square root, the cell's diagonal stands in for its radius. */
    private List<Cell> withoutTangents(Cell cell) {
        double diagonal = MathArrays.safeNorm(
                domain.enclosure(cell).stream().mapToDouble(Interval::width).toArray());
        return diagonal <= radius / 2 ? List.of(cell) : cell.halves(domain.widestAxis(cell));
    }

    private static List<Cell> cut(Cell cell, int axis, int parts) {
        Interval side = cell.box().get(axis);
        return IntStream.range(0, parts)
                .mapToObj(part ->
                        cell.with(axis, new Interval(side.at((double) part / parts), side.at((part + 1.0) / parts))))
                .toList();
    }
}
