package dev.epsnet.api.spi;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A model's network in one precision, with a certificate of its own. Each part is worked out when first asked for. */
public interface Edition {
    Precision precision();

    /** Its size, found without allocating it. */
    NetworkSize size();

    /**
     * The rows of each affine layer, found without allocating it; or nothing unless the backbone makes a plain chain of
     * affine layers and activations.
     */
    Optional<List<Long>> widths();

    /**
     * The layers. The certificate holds for their weights once each is rounded to the nearest number of the precision.
     *
     * @throws OutOfReachException if they would not fit in memory
     */
    Network network();

    /**
     * For each affine layer of a plain chain, an interval for each row. It holds the row's value before the
     * activation, at every input within the {@linkplain Exportable#inputBounds() bounds}, whether sums are exact or
     * rounded to the precision.
     *
     * @throws IllegalStateException if there are no {@link #widths()}
     */
    List<List<Interval>> neuronBounds();

    /**
     * What holds when the inputs are rounded to the precision, and the network runs in it.
     *
     * @throws OutOfReachException if that is not within the model's tolerance
     */
    Certificate certificate();

    /** The tree that {@code epsnet inspect --json} prints, with this edition's size and certificate. */
    Map<String, Object> description();
}
