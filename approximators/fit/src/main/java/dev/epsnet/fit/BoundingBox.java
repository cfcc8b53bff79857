package dev.epsnet.fit;

import dev.epsnet.api.number.Interval;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The least box around the points that it has been shown. */
public final class BoundingBox implements Serializable {
    private static final long serialVersionUID = 1;

    private final double[] lows;
    private final double[] highs;

    public BoundingBox(int inputs) {
        lows = new double[inputs];
        highs = new double[inputs];
        Arrays.fill(lows, Double.POSITIVE_INFINITY);
        Arrays.fill(highs, Double.NEGATIVE_INFINITY);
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
