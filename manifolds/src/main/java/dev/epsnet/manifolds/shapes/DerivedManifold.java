package dev.epsnet.manifolds.shapes;

import dev.epsnet.api.domain.Embedding;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;

/** A manifold that keeps the shape and the coordinates of another, and changes only how its inputs relate to them. */
interface DerivedManifold extends Manifold {
    Manifold base();

    @Override
    default List<Piece> pieces() {
        return base().pieces();
    }

    @Override
    default List<String> coordinates() {
        return base().coordinates();
    }

    @Override
    default List<String> namedParameters() {
        return base().namedParameters();
    }

    @Override
    default Map<String, Interval> constants() {
        return base().constants();
    }

    @Override
    default Optional<Embedding> embedding() {
        return base().embedding();
    }

    @Override
    default Optional<UnaryOperator<double[]>> nearestPoint() {
        return base().nearestPoint();
    }

    @Override
    default OptionalDouble enclosingRadius() {
        return base().enclosingRadius();
    }

    @Override
    default OptionalDouble reach() {
        return base().reach();
    }
}
