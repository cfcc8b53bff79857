package dev.epsnet.approximators.deeprelu;

import dev.epsnet.api.network.NetworkSize;
import java.util.List;

/** A stretch of layers that reads a few ports, and leaves its results on neurons of its last layer. */
interface Unit {
    /** The size, counting the neurons of the last layer too. */
    NetworkSize size();

    List<Port> results();

    /** Draws the layers from {@code firstLayer} on, and returns where the results are in the last. */
    List<Tap> draw(Canvas canvas, int firstLayer, List<Tap> ports);
}
