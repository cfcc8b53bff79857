package dev.epsnet.constructions.compact.localfit;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.PrincipalComponents;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** Coordinates for a set of points: their leading principal directions, turned and scaled to fill [-1, 1]^d. */
public final class PrincipalChart {

    /** To find the directions. Round: varying it moved sizes by up to 4%. */
    private static final int POINTS_USED = 250;

    /** Tried in a quarter turn. Round: varying it moved sizes by up to 5%. */
    private static final int ANGLES = 16;

    /**
     * The box is this much larger than the points, which stop short of the part's corners. By dimension, from 1. Twice
     * the room cost 5% more weights, and half saved as much.
     */
    private static final double[] PADDINGS = {1.015, 1.015, 1.04, 1.08};

    private PrincipalChart() {}

    /** The coordinates as maps of the points' features. One along which the points do not spread is constant. */
    public static List<Affine> of(List<double[]> points, int dimension) {
        List<double[]> few = Subsampling.thinned(points, POINTS_USED);
        List<double[]> axes = new ArrayList<>(
                PrincipalComponents.directionsOf(few).limit(dimension).toList());
        for (int sweep = 0; sweep < axes.size() - 1; sweep++) {
            for (int first = 0; first < axes.size(); first++) {
                for (int second = first + 1; second < axes.size(); second++) {
                    turnToSmallestBox(axes, first, second, few.toArray(double[][]::new));
                }
            }
        }
        List<Affine> chart = new ArrayList<>(Collections.nCopies(dimension, Affine.constant(0)));
        for (int i = 0; i < axes.size(); i++) {
            chart.set(i, Affine.dense(axes.get(i), 0));
        }
        return refitted(chart, points);
    }

    /** The same directions, scaled to hold those points. */
    public static List<Affine> refitted(List<Affine> chart, List<double[]> points) {
        return refitted(chart, points, chart.size());
    }

    /** The same, for points of a manifold that may have fewer dimensions than the chart. */
    public static List<Affine> refitted(List<Affine> chart, List<double[]> points, int dimension) {
        return chart.stream()
                .map(map -> {
                    Interval span = span(map, points);
                    return span.isPoint()
                            ? Affine.constant(0)
                            : map.plus(-span.middle()).times(1 / (PADDINGS[dimension - 1] * span.radius()));
                })
                .toList();
    }

    public static boolean holds(List<Affine> chart, List<double[]> points) {
        return chart.stream().allMatch(map -> points.stream().allMatch(point -> Math.abs(map.at(point)) <= 1));
    }

    /** The more of its box the points fill, the smaller the coefficients of a series that fits them. */
    private static void turnToSmallestBox(List<double[]> axes, int first, int second, double[][] points) {
        double[] x = Matrices.times(points, axes.get(first));
        double[] y = Matrices.times(points, axes.get(second));
        double angle = IntStream.range(0, ANGLES)
                .mapToObj(step -> step * Math.PI / 2 / ANGLES)
                .min(Comparator.comparingDouble(turn -> span(turned(x, y, turn)).width()
                        * span(turned(y, x, -turn)).width()))
                .orElseThrow();
        double[] turnedFirst = turned(axes.get(first), axes.get(second), angle);
        axes.set(second, turned(axes.get(second), axes.get(first), -angle));
        axes.set(first, turnedFirst);
    }

    private static double[] turned(double[] from, double[] toward, double angle) {
        double[] turned = MathArrays.scale(Math.cos(angle), from);
        Vectors.addTo(turned, Math.sin(angle), toward);
        return turned;
    }

    /** The range of the map's values at the points. */
    static Interval span(Affine map, List<double[]> points) {
        return span(points.stream().mapToDouble(map::at).toArray());
    }

    private static Interval span(double[] values) {
        double low = values[0];
        double high = low;
        for (double value : values) {
            low = Math.min(low, value);
            high = Math.max(high, value);
        }
        return new Interval(low, high);
    }
}
