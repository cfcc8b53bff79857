package dev.epsnet.constructions.papers.grid;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Lattice;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.papers.GridResolution;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.hatgrid.BoxHatGrid;
import dev.epsnet.proof.hatgrid.HatGrid;
import dev.epsnet.proof.norm.HolderClass;
import dev.epsnet.proof.norm.HolderNorm;
import dev.epsnet.proof.norm.LocalPolynomialFit;
import dev.epsnet.proof.norm.SmoothnessOrder;
import dev.epsnet.proof.sawtooth.SawtoothProduct;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/**
 * Taylor polynomials on a regular grid over a box. The grid and the teeth come from the theorem's constants, so the
 * wiring depends on the dimension, the class, the norm and the tolerance, and on nothing else about the target.
 */
public record TaylorGridConstruction(GridResolution.FixedResolution fixed) implements Construction {
    public static final Provider<Construction> PROVIDER = new Provider<>(
            "taylor-grid",
            "Yarotsky's network on a box, wired for a whole class of targets",
            GridResolution.FixedResolution.OPTIONS,
            settings -> new TaylorGridConstruction(GridResolution.FixedResolution.from(settings)));

    /** An estimated norm is multiplied by this each time that it turns out too small. */
    private static final double NORM_GROWTH = 2;

    @Override
    public Optional<String> objection(Task task) {
        if (!BoxHatGrid.isBox(task.manifold())) {
            return Optional.of("it needs a box; taylor-atlas and compact take other manifolds");
        }
        return task.tolerances().stream().anyMatch(Tolerance::relative)
                ? Optional.of("its wiring may not depend on the target, so it takes absolute tolerances only")
                : Optional.empty();
    }

    @Override
    public Draft draft(Task task) {
        FunctionClass functionClass = HolderClass.required(task);
        TargetFunction function = new TargetFunction(task);
        SmoothnessOrder order = SmoothnessOrder.of(functionClass);
        if (task.target() instanceof Target.Formulas) {
            double bound = HolderNorm.bound(function, order, functionClass.norm());
            return new GridDraft(task, fixed, functionClass.norm().orElseGet(() -> roundedUp(bound)), false);
        }
        return functionClass.norm().isPresent()
                ? new GridDraft(task, fixed, functionClass.norm().getAsDouble(), false)
                : new GridDraft(task, fixed, roundedUp(HolderNorm.estimate(function, order)), true);
    }

    private static double roundedUp(double norm) {
        return Math.max(1e-100, Wording.rounded(norm / HolderNorm.ROUNDING_ALLOWED, 2, RoundingMode.CEILING));
    }

    @Override
    public Class<? extends Gate> gate() {
        return Gate.Support.class;
    }

    @Override
    public boolean foreseesSize(Task task) {
        return task.target() instanceof Target.Formulas
                || HolderClass.required(task).norm().isPresent();
    }

    @Override
    public ProofMethod proofMethod() {
        return ProofMethod.TAYLOR;
    }

    /** The network for the ball of that norm. */
    private static final class GridDraft implements Draft {
        private final Task task;
        private final GridResolution.FixedResolution fixed;
        private final double norm;
        private final boolean isEstimate;
        private final GridResolution resolution;
        private final Circuit circuit;

        /** Gives half the tolerance to the polynomials, and half to the products. */
        GridDraft(Task task, GridResolution.FixedResolution fixed, double norm, boolean isEstimate) {
            this.task = task;
            this.fixed = fixed;
            this.norm = norm;
            this.isEstimate = isEstimate;
            FunctionClass functionClass = HolderClass.required(task);
            int dimension = task.manifold().dimension();
            int degree = functionClass.degree();
            double half = task.tolerances().stream()
                            .mapToDouble(Tolerance::amount)
                            .min()
                            .orElseThrow()
                    / 2;
            Optional<LocalPolynomialFit> fit = task.target() instanceof Target.Formulas
                    ? Optional.empty()
                    : Optional.of(LocalPolynomialFit.atCorner(dimension, degree));
            double share =
                    fit.map(each -> 1 + each.lebesgueConstant()).orElseGet(SmoothnessOrder.of(functionClass)::blending);
            IntToDoubleFunction remainder = count -> norm * functionClass.remainder(dimension, 1.0 / count);
            int steps = fixed.steps().orElseGet(() -> GridResolution.fewestSteps(remainder, half / share));
            double excess = fit.map(LocalPolynomialFit::gain).orElse(0.0) * remainder.applyAsDouble(steps);
            double[] derivatives = new double[degree + 1];
            Arrays.fill(derivatives, norm);
            this.resolution = new GridResolution(
                    steps,
                    fixed.teeth()
                            .orElseGet(() -> GridResolution.fewestTeeth(dimension, steps, derivatives, excess, half)));
            double size = norm * Math.exp(Math.min((double) dimension / steps, dimension)) + excess;
            this.circuit = assemble(
                    degree,
                    2 * size
                            + new SawtoothProduct(resolution.teeth()).error() * HatGrid.productGain(dimension, size, 0)
                            + half);
        }

        private Circuit assemble(int degree, double limit) {
            Lattice nodes = resolution.nodes(task.manifold().dimension(), Double.POSITIVE_INFINITY);
            HatGrid hats = new HatGrid(nodes, degree, task.outputs(), resolution.teeth());
            BoxHatGrid grid = new BoxHatGrid(new TargetFunction(task), hats);
            double[] limits = new double[task.outputs()];
            Arrays.fill(limits, limit);
            return grid.circuit(
                    Family.remembering(patch -> HatGrid.row(
                            nodes.node(patch),
                            grid.polynomials(nodes.node(patch)).stream()
                                    .map(jet -> jet.middles(hats.terms()))
                                    .toList())),
                    limits);
        }

        @Override
        public Circuit circuit() {
            return circuit;
        }

        @Override
        public Optional<Draft> refined(List<Site> misses) {
            return isEstimate ? Optional.of(new GridDraft(task, fixed, NORM_GROWTH * norm, true)) : Optional.empty();
        }

        @Override
        public Spec details() {
            return resolution.details().with(isEstimate ? "estimatedNorm" : "norm", norm);
        }
    }
}
