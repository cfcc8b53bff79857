package dev.epsnet.constructions.compact.tiling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TileWallsTest {
    private static final double[][] ALONG_X = {{1, 0}};

    /** With its overlap, the tile is {@code 0.8 x + 0.6 y <= 0.55}. Above x = 1 that is {@code y <= -5/12}. */
    private static final TileWalls SLANTED = new TileWalls(new double[] {0, 0}, List.of(new double[] {0.8, 0.6}), 1);

    @Test
    void theThinnestSliverAboveAFootIsFound() {
        double[] inputs = SLANTED.pulledIn(new double[] {1, 0}, ALONG_X, 0.4167).orElseThrow();
        assertThat(inputs[0]).isEqualTo(1);
        assertThat(inputs[1]).isBetween(-0.4167, -5.0 / 12);
    }

    @Test
    void nothingIsFoundBeyondTheTube() {
        assertThat(SLANTED.pulledIn(new double[] {1, 0}, ALONG_X, 0.4166)).isEmpty();
    }
}
