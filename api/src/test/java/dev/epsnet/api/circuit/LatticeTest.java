package dev.epsnet.api.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class LatticeTest {
    @Property(seed = "1", tries = 200)
    void findsJustTheNodesWithinAStep(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 3) int dimension,
            @ForAll @IntRange(min = 2, max = 7) int steps) {
        SplittableRandom random = new SplittableRandom(seed);
        double radius = random.nextBoolean() ? Double.POSITIVE_INFINITY : random.nextDouble(0.3, 0.9);
        Lattice lattice = new Lattice(dimension, steps, radius);
        List<List<Integer>> kept = IntStream.range(0, (int) Math.pow(steps + 1, dimension))
                .mapToObj(number -> IntStream.range(0, dimension)
                        .mapToObj(axis -> number / (int) Math.pow(steps + 1, dimension - 1 - axis) % (steps + 1))
                        .toList())
                .filter(node -> node.stream()
                                .mapToDouble(step -> Math.pow((double) step / steps - 0.5, 2))
                                .sum()
                        < radius * radius)
                .toList();
        assertThat(IntStream.range(0, lattice.size())
                        .mapToObj(region ->
                                Arrays.stream(lattice.node(region)).boxed().toList())
                        .toList())
                .isEqualTo(kept);

        double[] point = random.doubles(dimension, -0.6, 1.6).toArray();
        List<Integer> found = new ArrayList<>();
        lattice.forEachHolding(point, found::add);
        assertThat(found)
                .isEqualTo(IntStream.range(0, kept.size())
                        .filter(region -> IntStream.range(0, dimension)
                                .allMatch(axis -> Math.abs(steps * point[axis]
                                                - kept.get(region).get(axis))
                                        < 1))
                        .boxed()
                        .toList());
    }
}
