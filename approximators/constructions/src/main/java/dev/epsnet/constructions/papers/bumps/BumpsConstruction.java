package dev.epsnet.constructions.papers.bumps;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.papers.covering.ManifoldCovering;
import dev.epsnet.constructions.papers.covering.TangentAnchor;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldReach;
import dev.epsnet.manifolds.geometry.TargetFunction;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Averages the target's values at anchors that cover the manifold, with a bump about each as its weight. Only anchors within a
 * range r of an input's nearest point have any weight, so the error is at most L·r^α, anywhere in the tube.
 */
public record BumpsConstruction(boolean isTight, OptionalDouble declaredReach) implements Construction {
    public static final Provider<Construction> PROVIDER = new Provider<>(
            "bumps",
            "a mean weighted by bumps, after Shen and others, on any manifold or tube",
            List.of(
                    Option.optional("h", "the bumps' width: tight, or the paper's wider one, paper", "tight"),
                    ManifoldReach.OPTION),
            settings -> new BumpsConstruction(
                    settings.get("h").oneOf("tight", "paper").equals("tight"), ManifoldReach.declared(settings)));

    private static final int MAX_ANCHORS = 1_000_000;

    /** The parts of the tolerance for the bound itself, for the division, and for rounding. */
    private static final double FOR_RANGE = 0.96;

    private static final double FOR_DIVISION = 0.02;
    private static final double FOR_ROUNDING = 0.01;

    /** Inputs may be off by this part of the spacing, and the tube is taken to be that much thicker. */
    private static final double DRIFT = 2e-3;

    @Override
    public Optional<String> objection(Task task) {
        return task.tolerances().stream().anyMatch(Tolerance::relative)
                ? Optional.of("it takes absolute tolerances only")
                : Optional.empty();
    }

    @Override
    public Draft draft(Task task) {
        TargetFunction function = new TargetFunction(task);
        ManifoldDomain domain = function.domain();
        ManifoldReach reach = ManifoldReach.of(task.manifold(), declaredReach).within(domain);
        double thickness = task.manifold().thickness();
        if (thickness >= reach.value()) {
            throw new BadInputException(
                    "The reach must be more than the tube's radius, " + Wording.number(thickness) + ".");
        }
        HolderConstants modulus = HolderConstants.of(task);
        double range = widestRange(task, modulus, reach.value());
        double fraction = thickness / reach.value();
        double drift = DRIFT
                * (1 - fraction)
                * BumpShape.within(reach.value(), fraction, range, isTight).spacing();
        // The nearest point of an input that is off moves by at most this.
        double slip = 2 * drift / (1 - fraction);
        BumpShape shape = BumpShape.within(reach.value(), (thickness + drift) / reach.value(), range - slip, isTight);
        double covering = shape.spacing() - slip;
        // Each bump squares each input, to better than a hundredth.
        task.requireAffordable(ManifoldCovering.expectedSize(domain, covering)
                * task.realiser().prices().square(0.01)
                * task.manifold().inputs().size());
        List<TangentAnchor> anchors = task.workers()
                .map(
                        ManifoldCovering.of(domain, covering, MAX_ANCHORS),
                        cell -> TangentAnchor.at(domain, cell.centre()));
        List<double[]> values =
                task.workers().map(anchors, anchor -> function.at(anchor.site()).values());
        BumpCircuit bumps = new BumpCircuit(task.manifold(), anchors, shape, task.workers());
        Circuit circuit = bumps.circuit(
                values::get,
                ManifoldDomain.spans(values),
                task.tolerances().stream()
                        .mapToDouble(tolerance -> FOR_DIVISION * tolerance.amount())
                        .toArray());
        Spec details = Spec.EMPTY
                .with("anchors", anchors.size())
                .with("spacing", shape.spacing())
                .with("range", shape.range())
                .with("holderConstant", Arrays.stream(modulus.constants()).max().orElseThrow())
                .with("constantIs", modulus.source().name().toLowerCase(Locale.ROOT))
                .withAll(reach.details());
        Optional<Certificate> promise = modulus.source() == HolderConstants.ConstantSource.ESTIMATED
                ? Optional.empty()
                : Optional.of(certificate(task, modulus, reach, shape.range() + slip, drift));
        return new BumpsDraft(circuit, details, promise);
    }

    private record BumpsDraft(Circuit circuit, Spec details, Optional<Certificate> promise) implements Draft {}

    private static double widestRange(Task task, HolderConstants modulus, double reach) {
        double range = reach;
        for (int output = 0; output < task.outputs(); output++) {
            double path = Math.pow(
                    FOR_RANGE * task.tolerances().get(output).amount() / modulus.constants()[output],
                    1 / modulus.exponent());
            range = Math.min(range, path < reach ? 2 * reach * Math.sin(path / (2 * reach)) : 0.95 * reach);
        }
        return range;
    }

    private static Certificate certificate(
            Task task, HolderConstants modulus, ManifoldReach reach, double range, double drift) {
        List<Certificate.Bound> bounds = new ArrayList<>();
        for (Tolerance tolerance : task.tolerances()) {
            Map<String, Double> parts = new LinkedHashMap<>();
            parts.put("range", modulus.change(bounds.size(), range, reach.value()));
            parts.put("division", FOR_DIVISION * tolerance.amount());
            parts.put("rounding", FOR_ROUNDING * tolerance.amount());
            bounds.add(new Certificate.Bound(
                    parts.values().stream().mapToDouble(Double::doubleValue).sum(), false, parts));
        }
        String constant = Wording.number(
                Wording.rounded(Arrays.stream(modulus.constants()).max().orElseThrow(), 4, RoundingMode.CEILING));
        return new Certificate(
                Certificate.Kind.CONDITIONAL,
                bounds,
                Wording.rounded(drift / Math.sqrt(task.manifold().inputs().size()), 2, RoundingMode.FLOOR),
                List.of(
                        "The target changes by at most " + constant + " * distance^"
                                + Wording.number(modulus.exponent())
                                + (modulus.source() == HolderConstants.ConstantSource.BOUNDED
                                        ? " along the manifold, as intervals show."
                                        : ", as declared."),
                        "The manifold's reach is at least " + Wording.number(reach.value(), 4) + " ("
                                + reach.source().label() + ").",
                        "Rounding in float64 adds less than a hundredth of epsilon. This is not proved."));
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
