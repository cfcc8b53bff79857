package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.network.NetworkSize;
import java.util.List;

/** A stretch of layers that reads a few ports, and leaves its results on neurons of its last layer. */
interface LayerStack {
    /** The size, counting the neurons of the last layer too. */
    NetworkSize size();

    List<NeuronPort> results();

    /** Draws the layers from {@code firstLayer} on, and returns where the results are in the last. */
    List<LayerTap> draw(NeuronSink sink, int firstLayer, List<LayerTap> ports);
}
