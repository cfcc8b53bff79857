package dev.epsnet.api.circuit;

import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Balls of one radius, each cut down to the points that are less than {@code width} from its centre within the span of
 * its own few directions. With no directions a disc is the whole ball.
 */
public final class Discs implements Regions {
    private final double[][] centres;
    private final double[][][] directions;
    private final double radius;
    private final double width;

    /** Takes the same number of orthonormal directions for each centre. */
    public Discs(List<double[]> centres, double radius, List<double[][]> directions, double width) {
        CircuitGuards.require(
                !centres.isEmpty() && centres.size() == directions.size() && radius > 0 && width > 0,
                "discs need centres, directions and a size");
        this.centres = copy(centres.toArray(double[][]::new));
        this.directions = directions.stream().map(Discs::copy).toArray(double[][][]::new);
        this.radius = radius;
        this.width = width;
        CircuitGuards.require(
                directions.stream().allMatch(frame -> frame.length == directions.get(0).length)
                        && Stream.concat(centres.stream(), directions.stream().flatMap(Arrays::stream))
                                .allMatch(vector -> vector.length == dimension()),
                "discs must all have one shape");
    }

    public static Discs balls(List<double[]> centres, double radius) {
        return new Discs(centres, radius, Collections.nCopies(centres.size(), new double[0][]), radius);
    }

    private static double[][] copy(double[][] vectors) {
        return Arrays.stream(vectors).map(double[]::clone).toArray(double[][]::new);
    }

    @Override
    public int size() {
        return centres.length;
    }

    @Override
    public int dimension() {
        return centres[0].length;
    }

    @Override
    public boolean holds(int region, List<Interval> box) {
        Interval squared = IntStream.range(0, dimension())
                .mapToObj(axis -> box.get(axis).plus(-centres[region][axis]).square())
                .reduce(Interval.ZERO, Interval::plus);
        return !isCut()
                && Rounding.inflate(squared.high()) + Double.MIN_NORMAL < Math.min(radius * radius, width * width);
    }

    @Override
    public boolean isCut() {
        return directions[0].length > 0;
    }

    public double[] centre(int disc) {
        return centres[disc].clone();
    }

    public double[][] directions(int disc) {
        return copy(directions[disc]);
    }

    public double radius() {
        return radius;
    }

    public double width() {
        return width;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Discs that
                && Arrays.deepEquals(centres, that.centres)
                && Arrays.deepEquals(directions, that.directions)
                && Double.compare(radius, that.radius) == 0
                && Double.compare(width, that.width) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(Arrays.deepHashCode(centres), radius, width);
    }
}
