package dev.epsnet.api.domain;

import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The set on which a target lives. An implementation gives its pieces as formulas; sampling, nearest points and proofs
 * follow from them. It must be immutable.
 */
public interface Manifold {
    /** Pieces that together cover it, all with as many parameters and as many coordinates. They may overlap. */
    List<Piece> pieces();

    /** The names of its coordinates, which targets may use. */
    default List<String> coordinates() {
        return numbered(pieces().get(0).coordinates().resultCount());
    }

    /** The names of the parameters, if targets may use them too; otherwise none. */
    default List<String> namedParameters() {
        return List.of();
    }

    /**
     * Numbers that targets may use by name, each within its interval. A coordinate that is named here has that value
     * all over the manifold, and formulas see the number in its place.
     */
    default Map<String, Interval> constants() {
        return Map.of();
    }

    /** The map from coordinates to the network's inputs, unless they are the same. */
    default Optional<Embedding> embedding() {
        return Optional.empty();
    }

    /** The map from any coordinates to those of the nearest point, if it is known in closed form. */
    default Optional<UnaryOperator<double[]>> nearestPoint() {
        return Optional.empty();
    }

    /** How far a point may be from the manifold and still have one nearest point, if that is known exactly. */
    default OptionalDouble reach() {
        return OptionalDouble.empty();
    }

    /** A distance from the origin that no point's coordinates pass, if one is known. It tightens the ranges in proofs. */
    default OptionalDouble enclosingRadius() {
        return OptionalDouble.empty();
    }

    /** How far the inputs may lie from it along any normal. The target is then taken at the nearest point. */
    default double thickness() {
        return 0;
    }

    /** Whether {@linkplain Piece#constraints constraints} cut any piece down. */
    default boolean isConstrained() {
        return pieces().stream().anyMatch(piece -> piece.constraints().isPresent());
    }

    /** The number of parameters. */
    default int dimension() {
        return pieces().get(0).parameters().size();
    }

    /** The names of the network's inputs. */
    default List<String> inputs() {
        return embedding().map(embedding -> numbered(embedding.ambient())).orElseGet(this::coordinates);
    }

    /** The network's inputs at the point with those coordinates. */
    default double[] lift(double[] coordinates) {
        return embedding().map(embedding -> embedding.lift(coordinates)).orElse(coordinates);
    }

    /** The names x1, x2 and so on. */
    static List<String> numbered(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(i -> "x" + i).toList();
    }
}
