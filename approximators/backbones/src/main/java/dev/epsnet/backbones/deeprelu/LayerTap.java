package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.network.Rectifier;
import java.util.List;
import java.util.stream.IntStream;

/** Where a value can be read in a layer: the rectifier's units, starting at that position. */
record LayerTap(int position, Rectifier rectifier) {
    /** Plain taps at the first positions. */
    static List<LayerTap> numbered(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new LayerTap(i, Rectifier.PLAIN))
                .toList();
    }

    /** The same kind of tap at another position. */
    LayerTap at(int elsewhere) {
        return new LayerTap(elsewhere, rectifier);
    }
}
