package dev.epsnet.constructions.compact.tiling;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.constructions.compact.localfit.PrincipalChart;
import dev.epsnet.constructions.compact.synthesis.CheckPoints;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One polynomial for each output: in the tile's tangential coordinates, and on a tube in the normal ones that matter too. */
record DirectTileMethod(int dimension, int outputs) implements TileMethod {

    /**
     * The part of a tolerance for dropping small terms and for inexact products. With the fit's own share it stays
     * under the 0.8 that a sampled certificate allows.
     */
    private static final double FOR_WIRING = 0.4;

    @Override
    public Optional<TileFit> fit(TileSampler tile, List<Tolerance> tolerances, int firstDegree) {
        List<Affine> axes = new ArrayList<>(PrincipalChart.of(
                tile.points(0).stream().map(TileSampler.TilePoint::basePoint).toList(), dimension));
        tile.directions().stream().skip(dimension).forEach(normal -> axes.add(Affine.dense(normal, 0)));
        if (axes.size() > TileFit.MAX_VARIABLES) {
            return Optional.empty();
        }
        return TileFit.of(axes.size(), firstDegree, count -> {
            List<TileSampler.TilePoint> points = tile.points(count);
            List<double[]> inputs =
                    points.stream().map(TileSampler.TilePoint::inputs).toList();
            List<Affine> chart = TileFit.padded(PrincipalChart.refitted(axes, inputs));
            return new TileFit.FitGoal(
                    chart,
                    new CheckPoints(
                            CheckPoints.inChart(chart, inputs),
                            points.stream().map(TileSampler.TilePoint::values).toList(),
                            tolerances));
        });
    }

    @Override
    public Family family(List<TileFit> fits, int features) {
        FamilyBuilder family = new FamilyBuilder(fits, features);
        List<Affine> variables = IntStream.range(0, family.maps())
                .mapToObj(index -> family.clamped(family.map(index)))
                .toList();
        return family.build(SharedPolynomials.of(
                family, variables, 0, outputs, output -> FOR_WIRING * TileFit.tolerance(fits, output)));
    }

    @Override
    public String label() {
        return "polynomial";
    }
}
