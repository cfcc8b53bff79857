package dev.epsnet.constructions.papers.atlas;

import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.papers.GridResolution;
import dev.epsnet.manifolds.geometry.ManifoldReach;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.norm.HolderClass;
import dev.epsnet.proof.norm.HolderNorm;
import dev.epsnet.proof.norm.SmoothnessOrder;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Splits the target among the charts of an atlas by a partition of unity, and gives each share a grid of Taylor
 * polynomials in its tangent space. An indicator of each chart's ball keeps out other points with the same projection.
 */
public final class TaylorAtlasConstruction implements Construction {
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
                                    ManifoldReach.OPTION),
                            GridResolution.FixedResolution.OPTIONS.stream())
                    .toList(),
            TaylorAtlasConstruction::new);

    private final String budget;
    private final Optional<Spec> wantedCharts;
    private final OptionalDouble reach;
    private final GridResolution.FixedResolution fixed;

    private TaylorAtlasConstruction(Settings settings) {
        this.budget = settings.get("budget").oneOf("measured", "paper", "overlap");
        this.wantedCharts = settings.given("charts");
        this.reach = ManifoldReach.declared(settings);
        this.fixed = GridResolution.FixedResolution.from(settings);
    }

    @Override
    public Optional<String> objection(Task task) {
        return task.manifold().thickness() > 0
                ? Optional.of("its inputs must lie on the manifold; bumps and compact take a tube")
                : Optional.empty();
    }

    @Override
    public Draft draft(Task task) {
        SmoothnessOrder order = SmoothnessOrder.of(HolderClass.required(task));
        TargetFunction function = new TargetFunction(task);
        if (task.target() instanceof Target.Formulas) {
            HolderNorm.requireFinite(function, order);
        }
        TangentAtlas charts = TangentAtlas.of(task, reach, wantedCharts);
        List<ChartShare> shares = task.workers()
                .map(charts.anchors(), anchor -> new ChartShare(charts, anchor, function, order.degree() + 1));
        if (budget.equals("measured")) {
            return new ResolutionSearch(task, charts, shares, fixed).sized();
        }
        long counted = budget.equals("paper") ? shares.size() : charts.overlap();
        return new AtlasCircuit(task, charts, shares, AtlasErrorBudget.sizing(task, charts, shares, counted, fixed));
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
