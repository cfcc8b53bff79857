package dev.epsnet.constructions.papers.covering;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.circuit.Discs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DiscTreeTest {
    @Property(seed = "1", tries = 100)
    void findsJustTheDiscsThatHoldAPoint(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] angles = random.doubles(300, 0, 2 * Math.PI).toArray();
        double width = random.nextDouble(0.02, 0.5);
        Discs discs = new Discs(
                Arrays.stream(angles)
                        .mapToObj(angle -> new double[] {Math.cos(angle), Math.sin(angle)})
                        .toList(),
                0.7,
                Arrays.stream(angles)
                        .mapToObj(angle -> new double[][] {{-Math.sin(angle), Math.cos(angle)}})
                        .toList(),
                width);
        double length = random.nextDouble(0.2, 1.8);
        double angle = random.nextDouble(2 * Math.PI);
        List<Integer> found = new ArrayList<>();
        DiscTree.of(discs)
                .forEachHolding(new double[] {length * Math.cos(angle), length * Math.sin(angle)}, found::add);
        assertThat(found)
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, angles.length)
                        .filter(disc -> Math.abs(length * Math.sin(angle - angles[disc])) < width
                                && 1 + length * length - 2 * length * Math.cos(angle - angles[disc]) < 0.49)
                        .boxed()
                        .toList());
    }
}
