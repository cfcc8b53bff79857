package dev.epsnet.approximators.mosaic;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.approximators.charts.Chart;
import dev.epsnet.approximators.polynomial.Checks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One polynomial for each output: in the tile's tangential coordinates, and on a tube in the normal ones that matter too. */
record Direct(int dimension, int outputs) implements Method {
    /** The part of a tolerance for dropping small terms and for inexact products. */
    private static final double FOR_WIRING = 0.4;

    @Override
    public Optional<Fit> fit(Tile tile, List<Tolerance> tolerances, int firstDegree) {
        List<Affine> axes = new ArrayList<>(
                Chart.of(tile.points(0).stream().map(Tile.Point::foot).toList(), dimension));
        tile.directions().stream().skip(dimension).forEach(normal -> axes.add(Affine.dense(normal, 0)));
        if (axes.size() > Fit.MAX_VARIABLES) {
            return Optional.empty();
        }
        return Fit.of(axes.size(), firstDegree, count -> {
            List<Tile.Point> points = tile.points(count);
            List<double[]> inputs = points.stream().map(Tile.Point::inputs).toList();
            List<Affine> chart = Fit.roomy(Chart.refitted(axes, inputs));
            return new Fit.Goal(
                    chart,
                    new Checks(
                            Fit.inChart(chart, inputs),
                            points.stream().map(Tile.Point::values).toList(),
                            tolerances));
        });
    }

    @Override
    public Family family(List<Fit> fits, int features) {
        FamilyBuilder family = new FamilyBuilder(fits, features);
        List<Affine> variables = IntStream.range(0, family.maps())
                .mapToObj(index -> family.clamped(family.map(index)))
                .toList();
        return family.build(SharedPolynomials.of(
                family, variables, 0, outputs, output -> FOR_WIRING * Fit.tolerance(fits, output)));
    }

    @Override
    public String label() {
        return "polynomial";
    }
}
