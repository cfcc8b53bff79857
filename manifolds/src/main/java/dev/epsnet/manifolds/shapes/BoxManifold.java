package dev.epsnet.manifolds.shapes;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A product of ranges, whose variables are the network's inputs. One that is a constant adds no dimension. */
record BoxManifold(Piece piece, List<String> coordinates, Map<String, Interval> constants) implements Manifold {
    static final Provider<Manifold> PROVIDER = new Provider<>(
            "box",
            "a range for each variable",
            List.of(Option.required("variables", "a map from each name to its range, [low, high]"), WhereOption.OPTION),
            BoxManifold::from);

    private static BoxManifold from(Settings settings) {
        NamedRanges variables = NamedRanges.from(settings, "variables", Set.of());
        Piece whole = variables.piece(Map.of(), variables.names());
        return new BoxManifold(
                WhereOption.cut(whole, settings, variables.constants(), settings.definitions()),
                variables.names(),
                variables.constants());
    }

    @Override
    public List<Piece> pieces() {
        return List.of(piece);
    }

    @Override
    public Optional<UnaryOperator<double[]>> nearestPoint() {
        if (isConstrained()) {
            return Optional.empty();
        }
        List<Interval> sides = piece.coordinates().evaluate(Arithmetic.INTERVALS, piece.box());
        return Optional.of(point -> {
            double[] nearest = new double[point.length];
            Arrays.setAll(nearest, i -> sides.get(i).clamp(point[i]));
            return nearest;
        });
    }

    @Override
    public OptionalDouble reach() {
        return isConstrained() ? OptionalDouble.empty() : OptionalDouble.of(Double.POSITIVE_INFINITY);
    }
}
