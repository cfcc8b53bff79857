package dev.epsnet.constructions.papers.covering;

import static java.util.stream.Collectors.joining;

import dev.epsnet.api.circuit.Discs;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * A disc that holds several others, which are its two subtrees. Neighbouring discs have nearly the same directions, so
 * it is hardly wider than they are together, and a search stays quick however far out along the rest a point lies.
 *
 * @param disc the number of the disc, if it has no subtrees
 */
public record DiscTree(
        int disc, double[] centre, double radius, double[][] directions, double width, List<DiscTree> subtrees) {
    public static DiscTree of(Discs discs) {
        return joining(IntStream.range(0, discs.size())
                .mapToObj(disc -> new DiscTree(
                        disc, discs.centre(disc), discs.radius(), discs.directions(disc), discs.width(), List.of()))
                .collect(Collectors.toCollection(ArrayList::new)));
    }

    private static DiscTree joining(List<DiscTree> leaves) {
        Interruption.check();
        if (leaves.size() == 1) {
            return leaves.get(0);
        }
        List<Interval> spans =
                ManifoldDomain.spans(leaves.stream().map(DiscTree::centre).toList());
        int widest = spans.indexOf(Collections.max(spans, Comparator.comparingDouble(Interval::width)));
        leaves.sort(Comparator.comparingDouble(leaf -> leaf.centre[widest]));
        DiscTree middle = leaves.get(leaves.size() / 2);
        double radius = 0;
        double width = 0;
        for (DiscTree leaf : leaves) {
            double apart = MathArrays.distance(leaf.centre, middle.centre);
            radius = Math.max(radius, apart + leaf.radius);
            width = Math.max(width, apart + leaf.width + middle.tiltFrom(leaf) * leaf.radius);
        }
        return new DiscTree(
                -1,
                middle.centre,
                Rounding.inflate(radius),
                middle.directions,
                Rounding.inflate(width),
                List.of(
                        joining(leaves.subList(0, leaves.size() / 2)),
                        joining(leaves.subList(leaves.size() / 2, leaves.size()))));
    }

    /** Bounds how much of a unit vector outside the other's directions can lie along this one's. */
    private double tiltFrom(DiscTree other) {
        double outside = 0;
        for (double[] direction : directions) {
            double[] rest = direction.clone();
            for (double[] theirs : other.directions) {
                Vectors.addTo(rest, -Vectors.dot(direction, theirs), theirs);
            }
            outside += Vectors.dot(rest, rest);
        }
        return Math.sqrt(outside);
    }

    /** Gives the number of each disc that holds the point. */
    public void forEachHolding(double[] point, IntConsumer region) {
        if (!holds(point)) {
            return;
        }
        if (subtrees.isEmpty()) {
            region.accept(disc);
        } else {
            subtrees.get(0).forEachHolding(point, region);
            subtrees.get(1).forEachHolding(point, region);
        }
    }

    private boolean holds(double[] point) {
        double across = 0;
        for (double[] direction : directions) {
            double along = 0;
            for (int i = 0; i < direction.length; i++) {
                along += direction[i] * (point[i] - centre[i]);
            }
            across += along * along;
        }
        return across < width * width && Vectors.squaredDistance(centre, point) < radius * radius;
    }
}
