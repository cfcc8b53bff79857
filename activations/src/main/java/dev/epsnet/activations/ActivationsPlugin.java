package dev.epsnet.activations;

import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import java.util.List;

/** Offers ReLU and leaky ReLU. */
public final class ActivationsPlugin implements Plugin {
    @Override
    public String name() {
        return "epsnet-activations";
    }

    @Override
    public List<Provider<Activation>> activations() {
        return List.of(
                new Provider<>("relu", "max(t, 0)", List.of(), settings -> new LeakyRelu(0)),
                new Provider<>(
                        "leaky-relu",
                        "max(t, slope*t)",
                        List.of(Option.optional("slope", "the slope for negative t, from 0 to under 1", 0.01)),
                        ActivationsPlugin::leaky));
    }

    private static Activation leaky(Settings settings) {
        Spec given = settings.get("slope");
        double slope = given.number();
        if (slope < 0 || slope >= 1) {
            throw given.error("must be at least 0 and less than 1, not " + Wording.number(slope));
        }
        return new LeakyRelu(slope);
    }
}
