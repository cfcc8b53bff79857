package dev.epsnet.constructions.compact.tiling;

import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.constructions.compact.localfit.FeatureFrame;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldTangents;
import dev.epsnet.manifolds.geometry.ParameterCell;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Draws sites from some cells, evenly by area in the frame's features. */
final class AreaSampler {

    /**
     * Sites are drawn this far past the sides of a cell and moved back, so that some lie on the manifold's edge. Round:
     * it matters about as much as the seed.
     */
    private static final double OVERSHOOT = 0.05;

    private final List<ParameterCell> cells;
    private final double[] areasUpTo;

    AreaSampler(ManifoldDomain domain, FeatureFrame frame, List<ParameterCell> cells) {
        this.cells = cells;
        this.areasUpTo = cells.stream()
                .mapToDouble(cell -> cell.volume()
                        * ManifoldTangents.density(Arrays.stream(ManifoldTangents.at(domain, cell.centre()))
                                .map(frame::ofDirection)
                                .toArray(double[][]::new)))
                .map(area -> area > 0 && Double.isFinite(area) ? area : Double.MIN_NORMAL)
                .toArray();
        for (int cell = 1; cell < areasUpTo.length; cell++) {
            areasUpTo[cell] += areasUpTo[cell - 1];
        }
    }

    Site site(SplittableRandom random) {
        ParameterCell cell = cellAt(random.nextDouble());
        return cell.at(
                random.doubles(cell.box().size(), -OVERSHOOT, 1 + OVERSHOOT).toArray());
    }

    /** The cell at that fraction of the whole area. */
    ParameterCell cellAt(double fraction) {
        int found = Arrays.binarySearch(areasUpTo, fraction * areasUpTo[cells.size() - 1]);
        return cells.get(Math.min(cells.size() - 1, found < 0 ? -found - 1 : found));
    }

    /** How much of a parameter's range the cells cover, on a manifold of one piece. */
    double width(int axis) {
        return cells.stream()
                .map(cell -> cell.box().get(axis))
                .reduce(Interval.EMPTY, Interval::hull)
                .width();
    }
}
