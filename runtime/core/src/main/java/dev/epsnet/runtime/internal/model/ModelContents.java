package dev.epsnet.runtime.internal.model;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import java.util.List;

/**
 * What every model file holds, whether its model was built or fitted.
 *
 * @param inputRanges the inputs for which the backbone lays the network out
 */
public record ModelContents(
        List<String> outputs,
        Recipe recipe,
        Circuit circuit,
        List<Interval> inputRanges,
        NetworkSize size,
        Certificate certificate) {}
