package dev.epsnet.backbones.deeprelu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class VertexCoverTest {
    private static final int SIDE = 6;

    @Property(seed = "1", tries = 200)
    void theCoverIsAsSmallAsAnyFoundByTryingAll(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] sourcesOfReader = new int[SIDE];
        VertexCover cover = new VertexCover();
        for (int edge = random.nextInt(15); edge > 0; edge--) {
            int source = random.nextInt(SIDE);
            int reader = random.nextInt(SIDE);
            sourcesOfReader[reader] |= 1 << source;
            cover.addEdge(source, SIDE + reader);
        }
        int chosen = cover.readers().stream()
                .mapToInt(reader -> 1 << (reader - SIDE))
                .sum();
        assertThat(size(chosen, sourcesOfReader))
                .isEqualTo(IntStream.range(0, 1 << SIDE)
                        .map(readers -> size(readers, sourcesOfReader))
                        .min()
                        .orElseThrow());
    }

    private static int size(int readers, int[] sourcesOfReader) {
        int sources = 0;
        for (int reader = 0; reader < SIDE; reader++) {
            sources |= ((readers >> reader) & 1) == 0 ? sourcesOfReader[reader] : 0;
        }
        return Integer.bitCount(readers) + Integer.bitCount(sources);
    }
}
