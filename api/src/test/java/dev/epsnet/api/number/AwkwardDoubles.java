package dev.epsnet.api.number;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** The doubles at which rounding goes wrong. */
final class AwkwardDoubles {
    /** Edges of domains, of overflow and of underflow, with both signs, ascending. */
    static final List<Double> EDGES = Stream.of(
                    0.0,
                    Double.MIN_VALUE,
                    1e-160,
                    0.5,
                    Math.nextDown(1.0),
                    1.0,
                    Math.PI / 2,
                    2.0,
                    3.0,
                    710.0,
                    0x1p31 + 1,
                    Double.MAX_VALUE)
            .flatMap(size -> Stream.of(size, 0 - size))
            .distinct()
            .sorted()
            .toList();

    private AwkwardDoubles() {}

    /** A finite double of one of several awkward kinds, moved by a few units in the last place or not at all. */
    static double awkward(RandomGenerator random) {
        double sign = random.nextBoolean() ? 1 : -1;
        double value = switch (random.nextInt(8)) {
            case 0 -> EDGES.get(random.nextInt(EDGES.size()));
            case 1 -> Math.scalb(random.nextDouble(1, 2), random.nextInt(-1074, 1024));
            case 2 -> Math.scalb(random.nextDouble(1, 2), random.nextInt(-60, 60));
            case 3 -> random.nextLong(1L << random.nextInt(1, 50)) * (Math.PI / 2);
            case 4 -> random.nextInt(12);
            case 5 -> random.nextDouble(750);
            default -> random.nextDouble(1.5);
        };
        return finite(sign * value + (random.nextInt(4) == 0 ? random.nextInt(-2, 3) * Math.ulp(value) : 0));
    }

    /** A point, or a narrow, wide or unbounded interval, that holds the value. */
    static Interval around(double value, RandomGenerator random) {
        return new Interval(value - margin(value, random), value + margin(value, random));
    }

    private static double margin(double value, RandomGenerator random) {
        return switch (random.nextInt(10)) {
            case 0 -> Double.POSITIVE_INFINITY;
            case 1 -> Math.abs(awkward(random));
            case 2 -> Math.abs(value);
            case 3, 4 -> random.nextDouble(3);
            case 5, 6 -> Math.scalb(Math.ulp(value), random.nextInt(40));
            default -> 0;
        };
    }

    private static double finite(double value) {
        return Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, value));
    }
}
