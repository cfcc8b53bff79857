package dev.epsnet.constructions.papers.covering;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldTangents;
import dev.epsnet.manifolds.linalg.Matrices;
import java.util.Arrays;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/** A point of a manifold and an orthonormal basis of its tangent space, both in the manifold's own coordinates. */
public record TangentAnchor(Site site, double[] centre, double[][] frame) {
    /** How far a site at a pole is moved, as a fraction of the way to the middle of its piece. */
    private static final double NUDGE = 1e-5;

    /** The anchor at the site, or just beside it if the parameters give no tangent space there. */
    public static TangentAnchor at(ManifoldDomain domain, Site site) {
        Interruption.check();
        double[] middle = domain.cells().get(site.piece()).centre().parameters();
        double[] nudged = site.parameters();
        Arrays.setAll(nudged, axis -> nudged[axis] + NUDGE * (middle[axis] - nudged[axis]));
        return Stream.of(site, new Site(site.piece(), nudged))
                .flatMap(
                        place -> ManifoldTangents.frame(domain, place)
                                .map(frame -> new TangentAnchor(place, domain.coordinates(place), frame))
                                .stream())
                .findFirst()
                .orElseThrow(() -> new BadInputException("The manifold has no tangent space at " + domain.describe(site)
                        + ": its parameters do not move the point in as many directions as they are."));
    }

    /** A point's coordinates along the frame, from the centre. */
    public double[] tangential(double[] point) {
        return Matrices.times(frame, MathArrays.ebeSubtract(point, centre));
    }

    /** The same anchor among the network's inputs. */
    public TangentAnchor lifted(Manifold manifold) {
        Interruption.check();
        return new TangentAnchor(
                site,
                manifold.lift(centre),
                Arrays.stream(frame).map(manifold::lift).toArray(double[][]::new));
    }
}
