package dev.epsnet.constructions.compact.localfit;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The first layer, which all patches share: a few linear features that tell the manifold's points apart. Nothing after
 * it depends on the number of inputs.
 *
 * @param features maps of the manifold's own coordinates
 * @param limits where each feature is clamped
 * @param coordinateSizes about the largest size of each coordinate
 */
public record FeatureFrame(List<Affine> features, List<Interval> limits, IntToDoubleFunction coordinateSizes) {
    /** The frame of the parameters themselves, if they fill their box and each is a coordinate, as on a box or a graph. */
    public static Optional<FeatureFrame> ofParameters(Manifold manifold) {
        Piece piece = manifold.pieces().get(0);
        Program coordinates = piece.coordinates();
        Map<Integer, Integer> parameterOf = new HashMap<>();
        SortedMap<Integer, Affine> features = new TreeMap<>();
        for (int coordinate = 0; coordinate < coordinates.resultCount(); coordinate++) {
            if (coordinates.steps().get(coordinates.resultStep(coordinate)) instanceof Step.Input parameter) {
                features.putIfAbsent(parameter.index(), Affine.of(coordinate));
                parameterOf.put(coordinate, parameter.index());
            }
        }
        if (manifold.pieces().size() > 1 || manifold.isConstrained() || features.size() < manifold.dimension()) {
            return Optional.empty();
        }
        return Optional.of(new FeatureFrame(
                List.copyOf(features.values()),
                piece.box(),
                coordinate -> piece.box()
                        .get(requireNonNull(parameterOf.get(coordinate)))
                        .magnitude()));
    }

    /** The clamped features at a point. */
    public double[] at(double[] coordinates) {
        double[] values = new double[features.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = limits.get(i).clamp(features.get(i).at(coordinates));
        }
        return values;
    }

    /** The features as maps of the network's inputs. */
    public List<Affine> ofInputs(Manifold manifold) {
        List<Affine> coordinates = new ManifoldDomain(manifold).coordinateMaps();
        return features.stream().map(feature -> feature.after(coordinates)).toList();
    }

    /** Writes the first layer, and returns the clamped features. */
    public List<Affine> write(CircuitBuilder builder, Manifold manifold) {
        List<Affine> maps = ofInputs(manifold);
        return IntStream.range(0, maps.size())
                .mapToObj(i -> builder.clamp(maps.get(i), limits.get(i)))
                .toList();
    }

    /** About the most that rounding can move a map of the features, when it is computed straight from the inputs. */
    public double rounding(Affine map, int inputs) {
        Affine direct = map.after(features);
        // A rounding for each input and a few more, with a generous factor. The proof finds the true figure.
        return Rounding.error(16L * (inputs + 8), Math.abs(direct.bias()) + direct.spread(coordinateSizes));
    }

    /** The same features, each scaled to run from -1 to 1. */
    public FeatureFrame normalised() {
        return new FeatureFrame(
                IntStream.range(0, features.size())
                        .mapToObj(i -> features.get(i)
                                .plus(-limits.get(i).middle())
                                .times(1 / limits.get(i).radius()))
                        .toList(),
                Collections.nCopies(features.size(), Interval.UNIT),
                coordinateSizes);
    }

    /** How the features change along a direction of the coordinates. */
    public double[] ofDirection(double[] direction) {
        double[] changes = new double[features.size()];
        Arrays.setAll(
                changes, i -> features.get(i).at(direction) - features.get(i).bias());
        return changes;
    }
}
