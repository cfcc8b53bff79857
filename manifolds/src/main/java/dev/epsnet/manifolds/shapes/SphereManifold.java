package dev.epsnet.manifolds.shapes;

import static java.util.stream.Collectors.joining;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A sphere about the origin. Its pieces are the faces of a cube seen from the centre, so that none has a pole. */
record SphereManifold(List<Piece> pieces, double radius) implements Manifold {
    private static final int MAX_DIMENSION = 255;

    static final Provider<Manifold> PROVIDER = new Provider<>(
            "sphere",
            "the points at one distance from the origin",
            List.of(
                    Option.required("dimension", "1 for the circle, 2 for the usual sphere, up to " + MAX_DIMENSION),
                    Option.optional("radius", "the distance from the origin", 1)),
            SphereManifold::from);

    private static SphereManifold from(Settings settings) {
        int dimension = settings.get("dimension").integerUpToLimit(1, MAX_DIMENSION);
        double radius = ShapeSupport.positive(settings, "radius");
        List<String> names =
                IntStream.rangeClosed(1, dimension).mapToObj(i -> "a" + i).toList();
        String squares = names.stream().map(name -> " + " + name + "^2").collect(joining());
        Map<String, String> scale = Map.of("scale", radius + "*(1" + squares + ")^-0.5");
        List<Piece> faces = new ArrayList<>();
        for (int axis = 0; axis <= dimension; axis++) {
            for (String sign : List.of("", "-")) {
                List<String> coordinates = new ArrayList<>(
                        names.stream().map(name -> name + "*scale").toList());
                coordinates.add(axis, sign + "scale");
                faces.add(ShapeSupport.piece(ShapeSupport.face(names), scale, coordinates));
            }
        }
        return new SphereManifold(List.copyOf(faces), radius);
    }

    @Override
    public Optional<UnaryOperator<double[]>> nearestPoint() {
        return Optional.of(point -> ShapeSupport.withLength(point, radius));
    }

    @Override
    public OptionalDouble enclosingRadius() {
        return OptionalDouble.of(radius);
    }

    @Override
    public OptionalDouble reach() {
        return OptionalDouble.of(radius);
    }
}
