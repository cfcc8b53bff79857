package dev.epsnet.manifolds.cloud;

import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.linalg.Vectors;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/** The least box around the points that it has been shown. */
public final class BoundingBox implements Serializable {
    private static final long serialVersionUID = 1;

    private final double[] lows;
    private final double[] highs;

    public BoundingBox(int inputs) {
        lows = Vectors.filled(inputs, Double.POSITIVE_INFINITY);
        highs = Vectors.filled(inputs, Double.NEGATIVE_INFINITY);
    }

    /** The range of each coordinate of some points, of which there must be at least one. */
    public static List<Interval> of(List<double[]> points) {
        BoundingBox box = new BoundingBox(points.get(0).length);
        points.forEach(box::include);
        return box.ranges();
    }

    public void include(double[] point) {
        widen(point, point);
    }

    public void include(BoundingBox other) {
        widen(other.lows, other.highs);
    }

    private void widen(double[] least, double[] most) {
        for (int input = 0; input < lows.length; input++) {
            lows[input] = Math.min(lows[input], least[input]);
            highs[input] = Math.max(highs[input], most[input]);
        }
    }

    /** Each input's range. It needs at least one point. */
    public List<Interval> ranges() {
        return IntStream.range(0, lows.length)
                .mapToObj(input -> new Interval(lows[input], highs[input]))
                .toList();
    }
}
