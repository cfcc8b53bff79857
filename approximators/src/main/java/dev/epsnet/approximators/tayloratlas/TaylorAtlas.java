package dev.epsnet.approximators.tayloratlas;

import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import dev.epsnet.api.spi.Task;
import dev.epsnet.approximators.hats.Resolution;
import dev.epsnet.approximators.smooth.HolderClass;
import dev.epsnet.approximators.smooth.Norm;
import dev.epsnet.approximators.smooth.Order;
import dev.epsnet.manifolds.geometry.Reach;
import dev.epsnet.manifolds.geometry.TargetFunction;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Splits the target among the charts of an atlas by a partition of unity, and gives each share a grid of Taylor
 * polynomials in its tangent space. An indicator of each chart's ball keeps out other points with the same projection.
 */
public final class TaylorAtlas implements Construction {
    public static final Provider<Construction> PROVIDER = new Provider<>(
            "taylor-atlas",
            "the network of Chen, Jiang, Liao and Zhao, on any manifold",
            Stream.concat(
                            Stream.of(
                                    Option.optional(
                                            "budget",
                                            "measured; paper, which divides the error among all charts; or overlap, among those that meet",
                                            "measured"),
                                    Option.automatic("charts", "how many charts, or a list of their centres"),
                                    Reach.OPTION),
                            Resolution.Fixed.OPTIONS.stream())
                    .toList(),
            TaylorAtlas::new);

    private final String budget;
    private final Optional<Spec> wantedCharts;
    private final OptionalDouble reach;
    private final Resolution.Fixed fixed;

    private TaylorAtlas(Settings settings) {
        this.budget = settings.get("budget").oneOf("measured", "paper", "overlap");
        this.wantedCharts = settings.given("charts");
        this.reach = Reach.declared(settings);
        this.fixed = Resolution.Fixed.from(settings);
    }

    @Override
    public Optional<String> objection(Task task) {
        return task.manifold().thickness() > 0
                ? Optional.of("its inputs must lie on the manifold; bumps and compact take a tube")
                : Optional.empty();
    }

    @Override
    public Draft draft(Task task) {
        Order order = Order.of(HolderClass.required(task));
        TargetFunction function = new TargetFunction(task);
        if (task.target() instanceof Target.Formulas) {
            Norm.requireFinite(function, order);
        }
        Charts charts = Charts.of(task, reach, wantedCharts);
        List<ChartShare> shares = task.workers()
                .map(charts.anchors(), anchor -> new ChartShare(charts, anchor, function, order.degree() + 1));
        if (budget.equals("measured")) {
            return new Measuring(task, charts, shares, fixed).sized();
        }
        long counted = budget.equals("paper") ? shares.size() : charts.overlap();
        return new AtlasCircuit(task, charts, shares, Budget.sizing(task, charts, shares, counted, fixed));
    }

    @Override
    public Class<? extends Gate> gate() {
        return Gate.Support.class;
    }

    @Override
    public boolean foreseesSize(Task task) {
        return true;
    }
}
