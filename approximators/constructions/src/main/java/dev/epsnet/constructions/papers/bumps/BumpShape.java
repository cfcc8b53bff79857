package dev.epsnet.constructions.papers.bumps;

/**
 * The ellipsoid of each bump, and what follows from it throughout a tube. A bump is {@code relu(1 - |x - z|² / radius² -
 * |tangential part of (x - z)|² / width²)}: long across the manifold, to span the tube, and short along it.
 *
 * @param fraction the tube's radius over the reach
 * @param spacing no point of the manifold is farther than this from an anchor, along the manifold
 * @param isTight whether the width is a quarter over the least that leaves no gap, and not the paper's far larger one
 */
public record BumpShape(double reach, double fraction, double spacing, boolean isTight) {
    /** Inexact squares may move a bump by this part of the least that the nearest one has. */
    private static final double BLUR = 1e-3;

    private static final int BISECTIONS = 60;

    /** The widest spacing whose {@link #range()} is within that. */
    static BumpShape within(double reach, double fraction, double range, boolean isTight) {
        double passing = 0;
        double failing = new BumpShape(reach, fraction, 0, isTight).widestSpacing();
        for (int step = 0; step < BISECTIONS; step++) {
            double middle = passing == 0 ? failing / 16 : (passing + failing) / 2;
            if (new BumpShape(reach, fraction, middle, isTight).range() <= range) {
                passing = middle;
            } else {
                failing = middle;
            }
        }
        return new BumpShape(reach, fraction, passing, isTight);
    }

    /** The spacing that uses up half of what the tube's wall leaves of a bump. */
    double widestSpacing() {
        return Math.sqrt((radius() * radius() - Math.pow(fraction * reach, 2)) / (2 * (1 + fraction)));
    }

    double radius() {
        return (1 + fraction) / 2 * reach;
    }

    /** What the distance from the nearest anchor leaves of its bump. */
    private double height() {
        return 1 - (Math.pow(fraction * reach, 2) + (1 + fraction) * spacing * spacing) / (radius() * radius());
    }

    double width() {
        return spacing
                * (isTight ? 1.25 * (1 + fraction) / Math.sqrt(height()) : 6 / (1 - fraction * reach / radius()));
    }

    /** The nearest anchor's bump is at least this. */
    double least() {
        return height() - Math.pow((1 + fraction) * spacing / width(), 2);
    }

    /** How far a computed bump may be from the exact one. */
    double blur() {
        return BLUR * least();
    }

    /** How much larger that makes the ellipsoid. */
    double swelling() {
        return Math.sqrt(1 + blur());
    }

    /** An anchor whose bump is above zero at an input lies within this of the input's nearest point. */
    public double range() {
        return swelling() * width() / (1 - (swelling() * radius() / reach + fraction) / 2);
    }
}
