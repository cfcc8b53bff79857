package dev.epsnet.manifolds.shapes;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import org.hipparchus.util.MathArrays;

/** A ring torus about the x3 axis. */
record TorusManifold(List<Piece> pieces, double major, double minor) implements Manifold {
    static final Provider<Manifold> PROVIDER = new Provider<>(
            "torus",
            "a ring about the x3 axis",
            List.of(
                    Option.required("major", "the distance from the axis to the middle of the tube"),
                    Option.required("minor", "the radius of the tube")),
            TorusManifold::from);

    private static TorusManifold from(Settings settings) {
        double major = ShapeSupport.positive(settings, "major");
        double minor = ShapeSupport.positive(settings, "minor");
        if (minor >= major) {
            throw settings.get("minor").error("must be less than 'major', or the torus would meet itself");
        }
        Interval turn = Interval.PI.times(2).hull(Interval.ZERO);
        Piece whole = ShapeSupport.piece(
                List.of(new Parameter("u", turn, true), new Parameter("v", turn, true)),
                Map.of("ring", major + " + " + minor + "*cos(v)"),
                List.of("ring*cos(u)", "ring*sin(u)", minor + "*sin(v)"));
        return new TorusManifold(List.of(whole), major, minor);
    }

    @Override
    public Optional<UnaryOperator<double[]>> nearestPoint() {
        return Optional.of(point -> {
            double[] core = ShapeSupport.withLength(new double[] {point[0], point[1], 0}, major);
            return MathArrays.ebeAdd(core, ShapeSupport.withLength(MathArrays.ebeSubtract(point, core), minor));
        });
    }

    @Override
    public OptionalDouble enclosingRadius() {
        return OptionalDouble.of(Math.nextUp(major + minor));
    }

    @Override
    public OptionalDouble reach() {
        return OptionalDouble.of(Math.min(minor, major - minor));
    }
}
