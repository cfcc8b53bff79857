package dev.epsnet.manifolds.shapes;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A product of ranges, whose variables are the network's inputs. */
record BoxManifold(Piece piece) implements Manifold {
    static final Provider<Manifold> PROVIDER = new Provider<>(
            "box",
            "a range for each variable",
            List.of(Option.required("variables", "a map from each name to its range, [low, high]")),
            BoxManifold::from);

    private static BoxManifold from(Settings settings) {
        List<Parameter> variables = ShapeSupport.parameters(settings, "variables", Set.of());
        return new BoxManifold(
                Piece.of(variables, variables.stream().map(Parameter::name).toList()));
    }

    @Override
    public List<Piece> pieces() {
        return List.of(piece);
    }

    @Override
    public List<String> coordinates() {
        return piece.coordinates().inputs();
    }

    @Override
    public Optional<UnaryOperator<double[]>> nearestPoint() {
        return Optional.of(point -> {
            double[] nearest = new double[point.length];
            Arrays.setAll(nearest, i -> piece.parameters().get(i).range().clamp(point[i]));
            return nearest;
        });
    }

    @Override
    public OptionalDouble reach() {
        return OptionalDouble.of(Double.POSITIVE_INFINITY);
    }
}
