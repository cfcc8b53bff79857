package dev.epsnet.api;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.number.Precision;
import java.util.Optional;

/**
 * How to build, as opposed to what.
 *
 * @param maxWeights the size past which a build is refused
 * @param certificate the kind that is required; without one, the strongest that can be given
 * @param seed the source of all random choices
 * @param precision the narrowest in which the network must meet the tolerance. The model itself always runs in float64
 */
public record BuildOptions(long maxWeights, Optional<Certificate.Kind> certificate, long seed, Precision precision) {
    public static final BuildOptions DEFAULTS = new BuildOptions(50_000_000, Optional.empty(), 0);

    public BuildOptions {
        if (maxWeights < 1) {
            throw new BadInputException("The limit on weights must be at least 1, not " + maxWeights + ".");
        }
    }

    /** Options for float64. */
    public BuildOptions(long maxWeights, Optional<Certificate.Kind> certificate, long seed) {
        this(maxWeights, certificate, seed, Precision.FLOAT64);
    }

    public BuildOptions withPrecision(Precision narrowest) {
        return new BuildOptions(maxWeights, certificate, seed, narrowest);
    }

    public BuildOptions withMaxWeights(long limit) {
        return new BuildOptions(limit, certificate, seed, precision);
    }

    public BuildOptions withCertificate(Certificate.Kind kind) {
        return new BuildOptions(maxWeights, Optional.of(kind), seed, precision);
    }

    public BuildOptions withSeed(long changed) {
        return new BuildOptions(maxWeights, certificate, changed, precision);
    }
}
