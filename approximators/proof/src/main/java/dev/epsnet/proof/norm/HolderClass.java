package dev.epsnet.proof.norm;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import dev.epsnet.api.spi.Task;
import java.util.List;
import java.util.OptionalDouble;

/** The functions whose derivatives up to an order are bounded, and whose last ones are Hölder continuous. */
public record HolderClass(double smoothness, OptionalDouble norm) implements FunctionClass {
    private static final int MAX_ORDER = 12;
    private static final double MIN_ORDER = 0.01;
    private static final Option NORM = Option.automatic(
            "norm", "a bound on the target, its derivatives and their Hölder constant; found if not given");

    public static final Provider<FunctionClass> HOLDER = new Provider<>(
            "holder",
            "derivatives of every order below s, the last ones Hölder continuous",
            List.of(Option.required("order", "the smoothness s, as in holder:2.5"), NORM),
            HolderClass::holder);

    /** Bounded derivatives of order n are the same as Lipschitz ones of order n - 1. */
    public static final Provider<FunctionClass> SOBOLEV = new Provider<>(
            "sobolev",
            "bounded derivatives up to order n",
            List.of(Option.required("order", "the whole number n, as in sobolev:3"), NORM),
            settings -> new HolderClass(settings.get("order").integerUpToLimit(1, MAX_ORDER), norm(settings)));

    private static HolderClass holder(Settings settings) {
        double order = settings.get("order").number();
        if (order > MAX_ORDER) {
            throw settings.get("order").overLimit("is " + order, MAX_ORDER);
        }
        if (order < MIN_ORDER) {
            throw settings.get("order").error("must be from " + MIN_ORDER + " to " + MAX_ORDER);
        }
        return new HolderClass(order, norm(settings));
    }

    private static OptionalDouble norm(Settings settings) {
        return settings.given("norm").stream().mapToDouble(Spec::positive).findAny();
    }

    /** The class of a task that needs one. */
    public static FunctionClass required(Task task) {
        return task.functionClass()
                .orElseThrow(() -> new BadInputException(
                        "This construction needs the target's smoothness. Name a class, as in --class sobolev:3."));
    }

    @Override
    public double remainder(int dimension, double radius) {
        return SmoothnessOrder.of(this).remainder(dimension, radius);
    }
}
