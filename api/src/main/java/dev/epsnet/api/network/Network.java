package dev.epsnet.api.network;

import java.util.List;

/** Layers applied in order, with no connection that skips one. */
public record Network(int inputs, List<Layer> layers) {
    public Network {
        layers = List.copyOf(layers);
    }
}
