package dev.epsnet.example;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Settings;
import java.util.List;

/**
 * A tube around a circle, whose cross-section makes half a turn in the (x3, x4) plane on its way round. So it comes
 * back mirrored, and in four dimensions it does that without meeting itself.
 */
record KleinBottle(List<Piece> pieces) implements Manifold {
    static KleinBottle from(Settings settings) {
        double major = settings.constant(settings.get("major")).value();
        double minor = settings.constant(settings.get("minor")).value();
        if (!(minor > 0 && minor < major)) {
            throw settings.get("minor").error("must be positive and less than 'major'");
        }
        // The range must hold 2 pi, which no double equals.
        Interval turn = Interval.PI.times(2).hull(Interval.ZERO);
        String ring = "(" + major + " + " + minor + "*cos(v))";
        // u is not periodic: (2 pi, v) is the point (0, -v).
        return new KleinBottle(List.of(Piece.of(
                List.of(new Parameter("u", turn, false), new Parameter("v", turn, true)),
                List.of(ring + "*cos(u)", ring + "*sin(u)", minor + "*sin(v)*cos(u/2)", minor + "*sin(v)*sin(u/2)"))));
    }

    @Override
    public List<String> namedParameters() {
        return List.of("u", "v");
    }
}
