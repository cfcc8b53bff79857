package dev.epsnet.constructions.compact.tiling;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.constructions.compact.localfit.PrincipalChart;
import dev.epsnet.constructions.compact.synthesis.CheckPoints;
import dev.epsnet.manifolds.geometry.ManifoldTangents;
import dev.epsnet.manifolds.linalg.Matrices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * Finds the nearest point by steps, and takes a polynomial in its tangential coordinates s. A step is the tangential
 * part of the way from the present point to the inputs y, {@code A(s) y - b(s)}, with A and b polynomials. That is
 * within a factor of 1 ± q of the way to the nearest point, so Chebyshev's acceleration converges at a known rate.
 * Nothing grows faster than linearly with the number of normal directions.
 *
 * <p>A fit's chart lists s and then y. After the outputs, its series list b and then each column of A.
 *
 * @param fraction q, the tube's radius over the reach
 */
record ProjectingTileMethod(int dimension, int outputs, double thickness, double fraction) implements TileMethod {

    /** The part of a tolerance for the outputs' own polynomials. Round: varying it moved sizes by up to 3%. */
    private static final double FOR_OUTPUTS = 0.8;

    /** The part for the error in s. Half of it cost 18% more weights, and twice saved 8%. */
    private static final double FOR_POSITION = 0.4;

    /** The part for dropping small terms and for inexact products. Round: varying it moved sizes by up to 6%. */
    private static final double FOR_WIRING = 0.3;

    /** No step errs by more than this, in units of half a tile. Round: varying it moved sizes by up to 1%. */
    private static final double ROUGHEST = 0.02;

    /**
     * Of the angle between the chart and the manifold, which is then under about 55 degrees. A cautious, round choice.
     */
    private static final double LEAST_COSINE = 0.58;

    /**
     * In theory an error shrinks by the full rate at each later step. This power of it is relied on. Round: varying it
     * moved sizes by up to 5%.
     */
    private static final double EARLY_SLACK = 0.65;

    /** Between the inputs and their clamp. Round: varying it moved sizes by up to 1%. */
    private static final double PADDING = 1.02;

    @Override
    public Optional<TileFit> fit(TileSampler tile, List<Tolerance> tolerances, int firstDegree) {
        if (!isFlatEnough(tile)) {
            return Optional.empty();
        }
        return TileFit.of(dimension, firstDegree, count -> {
            // Several samples share each nearest point, and here only that point matters.
            Map<Site, TileSampler.TilePoint> distinct = new LinkedHashMap<>();
            tile.points(2 * count).stream()
                    .filter(point -> point.tangents().length > 0)
                    .forEach(point -> distinct.put(point.site(), point));
            return goal(List.copyOf(distinct.values()), tile.directions(), tolerances);
        });
    }

    /** The steps start outside the tile, where a chart that is about to fold would lead them astray. */
    private boolean isFlatEnough(TileSampler tile) {
        double[][] plane = tile.directions().stream().limit(dimension).toArray(double[][]::new);
        return tile.points(0).stream()
                .filter(point -> point.tangents().length > 0)
                .allMatch(point -> ManifoldTangents.density(Arrays.stream(point.tangents())
                                .map(tangent -> Matrices.times(plane, tangent))
                                .toArray(double[][]::new))
                        > LEAST_COSINE);
    }

    private TileFit.FitGoal goal(
            List<TileSampler.TilePoint> points, List<double[]> directions, List<Tolerance> tolerances) {
        List<double[]> basePoints =
                points.stream().map(TileSampler.TilePoint::basePoint).toList();
        List<Affine> position = TileFit.padded(PrincipalChart.of(basePoints, dimension));
        List<Interval> spans = directions.stream()
                .map(direction -> TileSampler.span(basePoints, direction).widen(thickness))
                .toList();
        List<Affine> chart = new ArrayList<>(position);
        for (int i = 0; i < spans.size(); i++) {
            chart.add(Affine.dense(directions.get(i), -spans.get(i).middle())
                    .times(1 / (PADDING * spans.get(i).radius())));
        }
        List<double[]> goals = new ArrayList<>();
        for (TileSampler.TilePoint point : points) {
            double[] step = new double[dimension * (1 + spans.size())];
            for (int i = 0; i < spans.size(); i++) {
                double[] tangential = MathArrays.ebeSubtract(
                        directions.get(i), ManifoldTangents.without(point.tangents(), directions.get(i)));
                for (int axis = 0; axis < dimension; axis++) {
                    double slope = PADDING
                            * spans.get(i).radius()
                            * (position.get(axis).at(tangential)
                                    - position.get(axis).bias());
                    step[dimension * (1 + i) + axis] = slope;
                    step[axis] += slope * chart.get(dimension + i).at(point.basePoint());
                }
            }
            goals.add(MathArrays.concatenate(point.values(), step));
        }
        double variation = TileSampler.variation(
                points.stream().map(TileSampler.TilePoint::values).toList(), tolerances);
        List<Tolerance> all = new ArrayList<>(tolerances.stream()
                .map(tolerance -> tolerance.times(FOR_OUTPUTS))
                .toList());
        all.addAll(Collections.nCopies(
                dimension * (1 + spans.size()),
                Tolerance.absolute(Math.min(ROUGHEST, FOR_POSITION * (1 - fraction) / variation))));
        return new TileFit.FitGoal(chart, new CheckPoints(CheckPoints.inChart(position, basePoints), goals, all));
    }

    @Override
    public Family family(List<TileFit> fits, int features) {
        FamilyBuilder family = new FamilyBuilder(fits, features);
        List<Affine> inputs = IntStream.range(dimension, family.maps())
                .mapToObj(index -> family.clamped(family.map(index)))
                .toList();
        List<Affine> position = IntStream.range(0, dimension)
                .mapToObj(axis -> family.clamped(family.map(axis)))
                .toList();
        List<Affine> before = position;
        double accuracy = TileFit.tolerance(fits, outputs);
        // The floor keeps the logarithm finite on a flat base.
        double rate = Math.max(1e-6, fraction / (1 + Math.sqrt(1 - fraction * fraction)));
        double acceleration = 1;
        int steps = (int) Math.max(1, Math.ceil(Math.log(accuracy / (1 - fraction) / 2) / Math.log(rate)));
        for (int step = 1; step <= steps; step++) {
            // Later steps make up for the errors of earlier ones, which can therefore be far cheaper.
            double allowed = Math.min(ROUGHEST, FOR_WIRING * accuracy / Math.pow(rate, EARLY_SLACK * (steps - step)));
            List<Affine> way = tangentialStep(family, position, inputs, allowed);
            List<Affine> next = new ArrayList<>();
            for (int axis = 0; axis < dimension; axis++) {
                next.add(family.clamped(before.get(axis)
                        .times(1 - acceleration)
                        .plus(acceleration, position.get(axis).plus(1, way.get(axis)))));
            }
            before = position;
            position = next;
            acceleration = 1 / (1 - fraction * fraction * (step == 1 ? 2 : acceleration) / 4);
        }
        return family.build(SharedPolynomials.of(
                family, position, 0, outputs, output -> FOR_WIRING * TileFit.tolerance(fits, output)));
    }

    /** {@code A(s) y - b(s)}. */
    private List<Affine> tangentialStep(
            FamilyBuilder family, List<Affine> position, List<Affine> inputs, double allowed) {
        double each = allowed / Math.sqrt(1.0 + inputs.size());
        List<Affine> polynomials =
                SharedPolynomials.of(family, position, outputs, dimension * (1 + inputs.size()), index -> each);
        List<Affine> way = new ArrayList<>();
        for (int axis = 0; axis < dimension; axis++) {
            Affine.Sum sum = new Affine.Sum().add(-1, polynomials.get(axis));
            for (int input = 0; input < inputs.size(); input++) {
                int index = dimension * (1 + input) + axis;
                double size = family.fits().stream()
                        .mapToDouble(fit -> fit.polynomial(outputs + index).norm())
                        .reduce(each, Math::max);
                sum.add(1, family.builder().product(inputs.get(input), 1, polynomials.get(index), size, each / 2));
            }
            way.add(sum.toAffine());
        }
        return way;
    }

    @Override
    public String label() {
        return "projection";
    }
}
