package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Site;

/** A site, with the manifold's own coordinates and the target's values there. The arrays must not be changed. */
public record TargetSample(Site site, double[] coordinates, double[] values) {}
