package dev.epsnet.constructions.compact.tiling;

import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.ManifoldTangents;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.List;
import java.util.Optional;
import org.hipparchus.util.MathArrays;

/**
 * The flat walls between a tile and the others, each moved a little outward.
 *
 * @param toOthers the vectors from the centre to the other centres, nearest first
 * @param spacing the length of the first
 */
record TileWalls(double[] centre, List<double[]> toOthers, double spacing) {

    /**
     * Samples reach past the walls by this gap, in squares of the distance to the nearest centre. A fit errs most at
     * its edge. Round: it matters about as much as the seed.
     */
    static final double OVERLAP = 0.05;

    /** The most walls that one step is pulled across. Round: varying it changed no size. */
    private static final int PULLS = 6;

    /**
     * A step is pulled this far past a wall of the tile, in the units of {@link #OVERLAP}, so that rounding leaves it
     * inside. Round: varying it changed no size.
     */
    private static final double PULLED_PAST = 1e-6;

    /** How far inputs are inside the two closest walls, up to 1. Outside the tile the least is negative. */
    record WallDepths(double least, double next) {
        WallDepths with(double depth) {
            return new WallDepths(Math.min(least, depth), Math.min(next, Math.max(least, depth)));
        }
    }

    static TileWalls of(VoronoiTiling tiling, int tile) {
        List<double[]> toOthers = tiling.stepsFrom(tile);
        double[] way = toOthers.isEmpty()
                ? tiling.frame().limits().stream().mapToDouble(Interval::width).toArray()
                : toOthers.get(0);
        return new TileWalls(tiling.centres().get(tile), toOthers, MathArrays.safeNorm(way));
    }

    WallDepths depths(double[] inputs) {
        double[] offset = MathArrays.ebeSubtract(inputs, centre);
        WallDepths depths = new WallDepths(1, 1);
        for (double[] toOther : toOthers) {
            if (depths.least() < 0 || isRemote(toOther, offset)) {
                break;
            }
            depths = depths.with(depth(toOther, offset));
        }
        return depths;
    }

    /** Looks above the base point for inputs in the tile, by crossing along a normal each wall that is in the way. */
    Optional<double[]> pulledIn(double[] basePoint, double[][] tangents, double thickness) {
        double[] step = new double[basePoint.length];
        for (int pull = 0; pull < PULLS; pull++) {
            double[] inputs = MathArrays.ebeAdd(basePoint, step);
            double[] offset = MathArrays.ebeSubtract(inputs, centre);
            Optional<double[]> beyond = toOthers.stream()
                    .takeWhile(toOther -> !isRemote(toOther, offset))
                    .filter(toOther -> depth(toOther, offset) < 0)
                    .findFirst();
            if (beyond.isEmpty()) {
                return Optional.of(inputs);
            }
            double[] outward = ManifoldTangents.without(tangents, beyond.get());
            double length = MathArrays.safeNorm(outward);
            double needed = (PULLED_PAST - depth(beyond.get(), offset)) * spacing * spacing / length;
            if (!(needed - Vectors.dot(step, outward) / length <= thickness)) {
                break;
            }
            Vectors.addTo(step, -needed / length, outward);
            step = MathArrays.scale(Math.min(1, thickness / MathArrays.safeNorm(step)), step);
        }
        return Optional.empty();
    }

    /** Whether the wall toward that centre, and so those of the farther ones, is well clear of inputs at that offset from the centre. */
    private boolean isRemote(double[] toOther, double[] offset) {
        return Vectors.dot(toOther, toOther) > 4 * (Vectors.dot(offset, offset) + spacing * spacing);
    }

    private double depth(double[] toOther, double[] offset) {
        return OVERLAP - (Vectors.dot(toOther, offset) - Vectors.dot(toOther, toOther) / 2) / (spacing * spacing);
    }
}
