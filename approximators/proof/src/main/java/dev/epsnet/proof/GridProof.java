package dev.epsnet.proof;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Lattice;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import dev.epsnet.proof.bounds.FinalGate;
import dev.epsnet.proof.bounds.UnprovedException;
import dev.epsnet.proof.hatgrid.BoxHatGrid;
import dev.epsnet.proof.hatgrid.HatGrid;
import dev.epsnet.proof.norm.HolderNorm;
import dev.epsnet.proof.norm.LocalPolynomialFit;
import dev.epsnet.proof.norm.SmoothnessOrder;
import dev.epsnet.proof.sawtooth.SawtoothProduct;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/**
 * Yarotsky's argument, for one circuit. The circuit must be the very {@link HatGrid} of the task's box. In exact
 * arithmetic its error is then Taylor's remainder, the error in its coefficients and that of its products. Rounding, and
 * inputs that are off, are carried through a patch by its slopes.
 */
final class GridProof {
    /** The most by which a product moves with one of its arguments. */
    private static final double PRODUCT_SLOPE = 2;

    /** While a hat's argument is off by less than this, only three patches along each axis can be other than zero. */
    private static final double HAT_SLACK = 0.5;

    private final Task task;
    private final FunctionClass functionClass;
    private final Circuit circuit;
    private final Deviations deviations;
    private final FinalGate<Gate.Support> sum;
    private final PatchSlopes patch;
    private final Family family;
    private final Deviations inPatch;
    private final BoxHatGrid grid;
    private final int dimension;

    private GridProof(Task task, Circuit circuit, Deviations deviations) {
        FinalGate<Gate.Support> gated =
                FinalGate.of(circuit, Gate.Support.class).orElseThrow(GridProof::notAGrid);
        if (!(gated.gate().regions() instanceof Lattice nodes)
                || !BoxHatGrid.isBox(task.manifold())
                || task.functionClass().isEmpty()) {
            throw notAGrid();
        }
        this.task = task;
        this.functionClass = task.functionClass().get();
        this.circuit = circuit;
        this.deviations = deviations;
        this.sum = gated;
        this.family = gated.patches().families().get(0);
        this.inPatch = deviations.body(gated.stem().ops().size(), 0);
        this.dimension = task.manifold().dimension();
        this.patch = new PatchSlopes(family.body());
        int teeth = SawtoothProduct.of(patch.products.values().stream()
                        .findFirst()
                        .orElseThrow(GridProof::notAGrid)
                        .tolerance())
                .teeth();
        this.grid = new BoxHatGrid(
                new TargetFunction(task),
                new HatGrid(
                        new Lattice(dimension, nodes.steps(), Double.POSITIVE_INFINITY),
                        functionClass.degree(),
                        task.outputs(),
                        teeth));
        double[] limits =
                gated.gate().ranges().stream().mapToDouble(Interval::high).toArray();
        if (!circuit.equals(grid.circuit(family::row, limits))) {
            throw notAGrid();
        }
    }

    private static UnprovedException notAGrid() {
        return new UnprovedException("the circuit is not a grid of Taylor polynomials on the problem's box");
    }

    static ProofFindings prove(Task task, Circuit circuit, Deviations deviations) {
        return new GridProof(task, circuit, deviations).findings();
    }

    private ProofFindings findings() {
        GridRowBounds rows = GridRowBounds.of(grid, family, task.workers());
        List<ErrorBreakdown> wires = throughPatch(rows.largest());
        double productError = patch.products.keySet().stream()
                .mapToDouble(inPatch::approximation)
                .max()
                .orElseThrow();
        double remainder = remainder();
        ProofFindings findings = ProofFindings.none(task.outputs());
        for (int hat : patch.relus) {
            if (!(wires.get(hat).total() < HAT_SLACK / 2)) {
                throw new UnprovedException("rounding is too large for so fine a grid");
            }
            findings = findings.limitedTo(HAT_SLACK / 2 / wires.get(hat).slope());
        }
        for (int output = 0; output < task.outputs(); output++) {
            double size = rows.sizes()[output];
            double products = productError * HatGrid.productGain(dimension, size, rows.inMonomials()[output]);
            ErrorBreakdown inexact = inexactness(wires, output);
            if (!(Rounding.inflate(size + products + inexact.total())
                    <= sum.gate().ranges().get(output).high())) {
                throw new UnprovedException("the patches are larger than the norm allows");
            }
            ErrorBreakdown error = inexact.plus(
                    new ErrorBreakdown(remainder, Rounding.inflate(products), rows.coefficientErrors()[output], 0));
            Tolerance tolerance = task.tolerances().get(output);
            if (tolerance.relative() || !(error.total() <= tolerance.amount())) {
                throw new UnprovedException("the bound comes to " + Wording.number(error.total(), 3) + ", of which "
                        + Wording.number(remainder, 3) + " is Taylor's remainder and "
                        + Wording.number(error.rounding(), 3) + " is rounding");
            }
            findings = findings.with(output, error, 1, tolerance.amount());
        }
        return findings;
    }

    /** Proved for a formula. For code it rests on the declared norm. */
    private double remainder() {
        double step = Interval.ONE.dividedBy(grid.grid().nodes().steps()).high();
        SmoothnessOrder order = SmoothnessOrder.of(functionClass);
        if (task.target() instanceof Target.Formulas) {
            double norm = HolderNorm.bound(grid.function(), order, functionClass.norm());
            return Rounding.inflate(norm * order.blending() * order.remainder(dimension, step));
        }
        LocalPolynomialFit fit = LocalPolynomialFit.atCorner(dimension, order.degree());
        return Rounding.inflate(functionClass.norm().orElseThrow()
                * ((1 + fit.lebesgueConstant()) * functionClass.remainder(dimension, step) + fit.rounding()));
    }

    /** How far each wire of any patch may be from its value in exact arithmetic. */
    private List<ErrorBreakdown> throughPatch(double[] largestRow) {
        List<ErrorBreakdown> wires = new ArrayList<>();
        for (int axis = 0; axis < dimension; axis++) {
            wires.add(argument(axis).plus(ErrorBreakdown.ofRounding(inPatch.rounding(axis))));
        }
        for (Affine slopes :
                new PatchSlopes(new Family(family.body(), family.slots(), 1, only -> largestRow).patch(0)).slopes) {
            wires.add(ErrorBreakdown.ofRounding(inPatch.rounding(wires.size()))
                    .plus(ErrorBreakdown.of(slopes, wires::get)));
        }
        return wires;
    }

    /** How far a variable, as the patches receive it, may be from its true place in its range. */
    private ErrorBreakdown argument(int axis) {
        Affine map = grid.scaled().get(axis);
        Interval range = grid.box().get(axis);
        DoubleFunction<Interval> at =
                end -> Interval.of(end).times(map.weight(0)).plus(map.bias());
        double mismatch = Math.max(
                at.apply(range.low()).magnitude(),
                at.apply(range.high()).plus(-1).magnitude());
        return ErrorBreakdown.ofRounding(Rounding.sumUp(
                        mismatch, deviations.rounding(sum.patches().arguments().get(axis))))
                .plus(
                        map.weight(0),
                        ErrorBreakdown.INPUT.plus(ErrorBreakdown.ofRounding(deviations.rounding(map.wire(0)))));
    }

    /** How far an output may be from its value in exact arithmetic. */
    private ErrorBreakdown inexactness(List<ErrorBreakdown> wires, int output) {
        int wire = family.body().outputs().get(output);
        ErrorBreakdown inOne = wires.get(wire).plus(ErrorBreakdown.ofRounding(inPatch.outputRounding(output)));
        boolean closedAreZero = inPatch.keepsZero(wire)
                && Stream.concat(patch.relus.stream(), patch.products.keySet().stream())
                        .allMatch(inPatch::keepsZero);
        return ErrorBreakdown.ofRounding(Rounding.sumUp(
                        deviations.rounding(circuit.outputs().get(output)), deviations.outputRounding(output)))
                .plus(Interval.of(3).pow(dimension).high(), inOne)
                .plus(closedAreZero ? 0 : family.size(), inOne.withoutSlope());
    }

    /** For each operation of a patch, the most that it moves with each wire; and the wires of its ReLUs and products. */
    private static final class PatchSlopes implements Op.Visitor<Affine> {
        private final List<Affine> slopes = new ArrayList<>();
        private final List<Integer> relus = new ArrayList<>();
        private final Map<Integer, Op.Product> products = new TreeMap<>();
        private int wire;

        PatchSlopes(Circuit patch) {
            for (Op op : patch.ops()) {
                wire = patch.inputs() + slopes.size();
                slopes.add(op.accept(this));
            }
        }

        @Override
        public Affine affine(Affine op) {
            return op;
        }

        @Override
        public Affine relu(Op.Relu op) {
            relus.add(wire);
            return Affine.of(op.wire());
        }

        @Override
        public Affine product(Op.Product op) {
            products.put(wire, op);
            return Affine.of(op.left()).plus(1, Affine.of(op.right())).times(PRODUCT_SLOPE);
        }

        @Override
        public Affine clamp(Op.Clamp op) {
            throw notAGrid();
        }

        @Override
        public Affine square(Op.Square op) {
            throw notAGrid();
        }

        @Override
        public Affine block(Op.Block op) {
            throw notAGrid();
        }

        @Override
        public Affine patches(Op.Patches op) {
            throw notAGrid();
        }
    }
}
