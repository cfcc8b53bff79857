package dev.epsnet.fit;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.OverlappingCells;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.Vectors;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** Overlapping charts, one for each centre, whose values are averaged with their squared heights as weights. */
record ChartCover(ChartCentres centres, ChartPlan plan, List<FittedChart> charts) implements Serializable {
    ChartCover {
        charts = List.copyOf(charts);
    }

    /** Fits rows that are in a metric's coordinates. The search for the penalty begins at {@code start}. */
    static ChartCover fit(FitTable rows, CoverSettings settings, RidgePenalty start, long seed, Workers workers) {
        ChartCentres centres = ChartCentres.place(
                rows.sample(FitTable.SAMPLE_ROWS).points(),
                settings.charts(rows.size()),
                (double) settings.rows() / rows.size(),
                seed,
                workers);
        int trialCharts = ChartPlan.trialCharts(settings, centres);
        try (FitTable.CoverNeighbourhoods near = rows.around(centres, settings.rows(), workers)) {
            ChartPlan.ChosenPlan chosen = ChartPlan.choose(settings, near.between(0, trialCharts), start, workers);
            ChartPlan plan = chosen.plan();
            List<FittedChart> charts = new ArrayList<>(chosen.fits().collect(plan::solve));
            charts.addAll(near.between(trialCharts, centres.size()).collect(plan::chart));
            return new ChartCover(centres, plan, charts);
        }
    }

    /** The same charts, fitted to rows that include those among which the centres were placed. */
    ChartCover refitted(FitTable rows, Workers workers) {
        try (FitTable.CoverNeighbourhoods near =
                rows.around(centres, plan.settings().rows(), workers)) {
            return new ChartCover(centres, plan, near.between(0, centres.size()).collect(plan::chart));
        }
    }

    /** The value at each point, with exact products. */
    double[] values(double[][] points, Workers workers) {
        double[][] blended =
                blend(points, 1, workers, (chart, held) -> Matrices.transposed(new double[][] {chart.values(held)}));
        return Matrices.column(blended, 0);
    }

    /** The blend of the charts' gradients at each point. */
    double[][] gradients(double[][] points, Workers workers) {
        return blend(points, points[0].length, workers, FittedChart::gradients);
    }

    private double[][] blend(
            double[][] points, int width, Workers workers, BiFunction<FittedChart, double[][], double[][]> local) {
        OverlappingCells members = centres.members(points, workers);
        List<Integer> open = IntStream.range(0, charts.size())
                .filter(chart -> members.count(chart) > 0)
                .boxed()
                .toList();
        List<double[][]> results =
                workers.map(open, chart -> local.apply(charts.get(chart), Matrices.at(points, members.points(chart))));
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
