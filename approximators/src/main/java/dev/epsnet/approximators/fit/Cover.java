package dev.epsnet.approximators.fit;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.Matrices;
import dev.epsnet.manifolds.cloud.Overlaps;
import dev.epsnet.manifolds.cloud.Vectors;
import java.io.Serializable;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** Overlapping charts, one for each centre, whose values are averaged with their squared heights as weights. */
public record Cover(Centres centres, ChartPlan plan, List<Chart> charts) implements Serializable {
    /** The centres are placed among at most this many rows. */
    static final int SAMPLE_ROWS = 40_000;

    public Cover {
        charts = List.copyOf(charts);
    }

    /** Fits rows that are in a metric's coordinates. The search for the penalty begins at {@code start}. */
    static Cover fit(Rows rows, Shape shape, Penalty start, long seed, Workers workers) {
        Centres centres = Centres.place(
                rows.sample(SAMPLE_ROWS).points,
                shape.charts(rows.size()),
                (double) shape.rows() / rows.size(),
                seed,
                workers);
        Overlaps.Membership members = centres.members(rows.points, workers);
        ChartPlan.Scouted scouted = ChartPlan.scout(
                shape,
                IntStream.range(0, ChartPlan.scouts(shape, centres))
                        .mapToObj(chart -> near(rows, members, chart))
                        .toList(),
                start,
                workers);
        return new Cover(
                centres,
                scouted.plan(),
                workers.map(
                        numbers(centres),
                        chart -> chart < scouted.fits().size()
                                ? scouted.plan().solve(scouted.fits().get(chart))
                                : scouted.plan().chart(near(rows, members, chart))));
    }

    /** The same charts, fitted to rows that include those among which the centres were placed. */
    Cover refitted(Rows rows, Workers workers) {
        Overlaps.Membership members = centres.members(rows.points, workers);
        return new Cover(centres, plan, workers.map(numbers(centres), chart -> plan.chart(near(rows, members, chart))));
    }

    private static Neighbourhood near(Rows rows, Overlaps.Membership members, int chart) {
        return new Neighbourhood(rows.at(members.points(chart)), members.heights(chart));
    }

    private static List<Integer> numbers(Centres centres) {
        return IntStream.range(0, centres.size()).boxed().toList();
    }

    /** The value at each point, with exact products. */
    double[] values(double[][] points, Workers workers) {
        double[][] blended =
                blend(points, 1, workers, (chart, held) -> Matrices.transposed(new double[][] {chart.values(held)}));
        return Matrices.transposed(blended)[0];
    }

    /** The blend of the charts' gradients at each point. */
    double[][] gradients(double[][] points, Workers workers) {
        return blend(points, points[0].length, workers, Chart::gradients);
    }

    private double[][] blend(
            double[][] points, int width, Workers workers, BiFunction<Chart, double[][], double[][]> local) {
        Overlaps.Membership members = centres.members(points, workers);
        List<Integer> open = IntStream.range(0, charts.size())
                .filter(chart -> members.count(chart) > 0)
                .boxed()
                .toList();
        List<double[][]> results =
                workers.map(open, chart -> local.apply(charts.get(chart), Rows.at(points, members.points(chart))));
        double[][] sums = new double[points.length][width];
        double[] totals = new double[points.length];
        for (int i = 0; i < open.size(); i++) {
            int[] held = members.points(open.get(i));
            double[] heights = members.heights(open.get(i));
            for (int row = 0; row < held.length; row++) {
                double weight = heights[row] * heights[row];
                Vectors.addTo(sums[held[row]], weight, results.get(i)[row]);
                totals[held[row]] += weight;
            }
        }
        for (int point = 0; point < points.length; point++) {
            MathArrays.scaleInPlace(1 / totals[point], sums[point]);
        }
        return sums;
    }
}
