package dev.epsnet.approximators.deeprelu;

import dev.epsnet.api.network.Rectifier;
import java.util.List;
import java.util.stream.IntStream;

/** Where a value can be read in a layer: the rectifier's units, starting at that position. */
record Tap(int position, Rectifier rectifier) {
    /** Plain taps at the first positions. */
    static List<Tap> numbered(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Tap(i, Rectifier.PLAIN))
                .toList();
    }

    /** The same kind of tap at another position. */
    Tap at(int elsewhere) {
        return new Tap(elsewhere, rectifier);
    }
}
