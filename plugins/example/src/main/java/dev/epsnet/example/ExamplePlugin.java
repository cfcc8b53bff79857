package dev.epsnet.example;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import java.util.List;
import java.util.ServiceLoader;

/** Offers the example's extensions. The jar names this class in {@code META-INF/services}. */
public final class ExamplePlugin implements Plugin {
    /** For {@link ServiceLoader}. */
    public ExamplePlugin() {}

    @Override
    public String name() {
        return "epsnet-example";
    }

    @Override
    public int apiVersion() {
        return API_VERSION;
    }

    @Override
    public List<Provider<Manifold>> manifolds() {
        return List.of(new Provider<>(
                "klein-bottle",
                "the Klein bottle in R^4, with parameters u and v",
                List.of(
                        Option.optional("major", "the distance from the origin to the middle of the tube", 2),
                        Option.optional("minor", "the radius of the tube", 1)),
                KleinBottle::from));
    }

    @Override
    public List<Provider<FunctionClass>> functionClasses() {
        return List.of(new Provider<>(
                "band-limited",
                "bounded functions with no frequency above a limit",
                List.of(
                        Option.required("frequency", "the most radians in the length of a range, as in band-limited:6"),
                        Option.optional("amplitude", "a bound on the function, also outside its domain", 1),
                        Option.optional("order", "the order of smoothness to make use of", 4)),
                BandLimited::from));
    }

    @Override
    public List<Provider<Construction>> constructions() {
        return List.of(new Provider<>(
                "interpolant",
                "one polynomial, for a smooth formula on an interval",
                List.of(),
                settings -> new Interpolant()));
    }

    @Override
    public List<Provider<Backbone>> backbones() {
        return List.of(new Provider<>(
                "shallow-relu",
                "few layers but wide ones: two for each square",
                List.of(),
                settings -> new ShallowRelu()));
    }

    @Override
    public List<Provider<Activation>> activations() {
        return List.of(new Provider<>("abs", "|t|", List.of(), settings -> new Abs()));
    }
}
