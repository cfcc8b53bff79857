package dev.epsnet.studies;

import static java.util.stream.Collectors.joining;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.error.Wording;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.studies.chart.Axis;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Section;
import dev.epsnet.studies.chart.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** The order at which the papers' networks converge as their grids are refined, on ridges of known smoothness. */
record ConvergenceOrders(Laboratory laboratory, RunLog runs) {
    private static final List<Double> SMOOTHNESS = List.of(1.5, 2.0, 2.5, 3.0, 4.0);
    /** For one, two and three dimensions. */
    private static final List<List<Integer>> GRIDS = List.of(
            List.of(8, 16, 32, 64, 128, 256, 512), List.of(8, 11, 16, 23, 32, 45, 64), List.of(4, 6, 8, 11, 16));

    private static final List<Double> CIRCLE_SMOOTHNESS = List.of(2.5, 3.0);
    private static final List<Integer> CIRCLE_GRIDS = List.of(128, 256, 512, 1024);
    /** So many that the products' error is far below the polynomials'. */
    private static final int TEETH = 22;
    /** So loose that no grid is refused. */
    private static final double TOLERANCE = 10;
    /** Irrational, so that the crease meets no node of a grid. */
    private static final String CREASE = "0.6/sqrt(2)";

    List<Section> sections() {
        List<Chart> charts = new ArrayList<>();
        for (int dimension = 1; dimension <= GRIDS.size(); dimension++) {
            int cube = dimension;
            charts.add(chart(
                    "taylor-grid in " + Wording.count(dimension, "dimension", "dimensions"),
                    SMOOTHNESS.stream().map(order -> onCube(cube, order)).toList()));
        }
        charts.add(chart(
                "taylor-atlas on a circle",
                CIRCLE_SMOOTHNESS.stream().map(this::onCircle).toList()));
        return List.of(new Section(
                "Order of convergence",
                "A tolerance sets the grid by a theorem's constants. Here the grid is set by hand, and a search finds"
                        + " each network's largest error. The targets are ridges max(w·x - t, 0)^s, whose smoothness is"
                        + " exactly s, so the error should fall as N^-s for N steps along each axis. On the circle the"
                        + " error in the partition of unity can hide the target's.",
                charts));
    }

    private static Chart chart(String title, List<Series> series) {
        return new Chart.Curves(title, Axis.logarithmic("steps N"), Axis.logarithmic("largest error"), series);
    }

    Series onCube(int dimension, double smoothness) {
        List<String> names =
                IntStream.rangeClosed(1, dimension).mapToObj(axis -> "x" + axis).toList();
        Problem cube = Problem.on(Manifolds.box(
                        names.stream().map(name -> Manifolds.range(name, 0, 1)).toList()))
                .construction("taylor-grid");
        String mean = names.stream().collect(joining(" + ", "(", ")/" + dimension));
        return refined("ridge d=" + dimension, cube, mean, smoothness, GRIDS.get(dimension - 1));
    }

    private Series onCircle(double smoothness) {
        return refined(
                "circle", Problem.on(Manifolds.sphere(1)).construction("taylor-atlas"), "x1", smoothness, CIRCLE_GRIDS);
    }

    private Series refined(String place, Problem start, String across, double smoothness, List<Integer> grids) {
        String order = Wording.number(smoothness);
        String series = place + " s=" + order;
        Problem ridge = start.target("max(" + across + " - " + CREASE + ", 0)^" + order)
                .functionClass("holder:" + order)
                .option("teeth", TEETH)
                .epsilon(TOLERANCE);
        for (int grid : grids) {
            laboratory.progress().report(series, (double) grids.indexOf(grid) / grids.size());
            Model model = laboratory
                    .epsnet()
                    .build(ridge.option("grid", grid), BuildOptions.DEFAULTS.withCertificate(Certificate.Kind.SAMPLED));
            runs.add(series)
                    .with("grid", grid)
                    .with("weights", model.size().weights())
                    .with("error", model.certificate().bound());
        }
        return runs.sloped(series, "grid", "error", OptionalDouble.of(-smoothness));
    }
}
