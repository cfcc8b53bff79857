package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.network.NetworkSize;
import java.util.List;

/** Consecutive layers that read a few ports, and leave their results on neurons of the last layer. */
interface LayerStack {
    /** The size, counting the neurons of the last layer too. */
    NetworkSize size();

    List<NeuronPort> results();

    /** Emits the layers from {@code firstLayer} on, and returns where the results are in the last. */
    List<LayerTap> emit(NeuronSink sink, int firstLayer, List<LayerTap> ports);
}
