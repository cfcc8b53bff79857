package dev.epsnet.backbones.transformer.routed;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.InlinedCircuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the operations of a flat circuit, or of a family's body, into a {@link ResidualStream}. */
final class TransformerLowering implements InlinedCircuit.PlainVisitor<List<Affine>> {
    /** A sum gets a row of its own once its readers would repeat more than this many of its terms. */
    private static final int REPEATS_WORTH_A_ROW = 24;

    private final ResidualStream residual;
    private final Family family;

    /** The fetched value of each place in a patch's row. */
    private final List<Affine> coefficients;

    /** How many of the first wires are inputs of the whole network. */
    private final int networkInputs;

    private final List<@Nullable Affine> wires = new ArrayList<>();
    private int opIndex;

    private TransformerLowering(ResidualStream residual, Family family, List<Affine> coefficients, int networkInputs) {
        this.networkInputs = networkInputs;
        this.residual = residual;
        this.family = family;
        this.coefficients = coefficients;
    }

    /** The outputs of a whole circuit. Maps of its inputs alone are embedded, so that no token need hold many inputs. */
    static List<Affine> whole(ResidualStream residual, Circuit flat) {
        TransformerLowering lowering = new TransformerLowering(residual, Family.of(flat), List.of(), flat.inputs());
        lowering.wires.addAll(Collections.nCopies(flat.inputs(), null));
        return lowering.write();
    }

    /** The outputs of the patch whose coefficients have been fetched. */
    static List<Affine> patch(
            ResidualStream residual, Family family, List<Affine> coefficients, List<Affine> arguments) {
        TransformerLowering lowering = new TransformerLowering(residual, family, coefficients, 0);
        lowering.wires.addAll(arguments);
        return lowering.write();
    }

    private List<Affine> write() {
        int[] readers = family.body().readers();
        for (Op op : family.body().ops()) {
            for (Affine value : op.accept(this)) {
                boolean isCostly = (readers[wires.size()] - 2L) * (value.size() - 1) > REPEATS_WORTH_A_ROW;
                wires.add(isCostly ? residual.rectified(List.of(value, value.times(-1))) : value);
            }
            opIndex++;
        }
        return family.body().outputs().stream().map(this::read).toList();
    }

    private Affine read(int wire) {
        Affine value = wires.get(wire);
        if (value == null) {
            value = residual.embed(Affine.of(wire));
            wires.set(wire, value);
        }
        return value;
    }

    @Override
    public List<Affine> affine(Affine op) {
        if (op.size() > 1 && op.arguments().stream().allMatch(wire -> wire < networkInputs)) {
            return List.of(residual.embed(op));
        }
        int[] places = family.places(opIndex);
        Affine.Sum sum = new Affine.Sum();
        List<Affine> fetched = new ArrayList<>();
        List<Affine> factors = new ArrayList<>();
        for (int term = 0; term < op.size(); term++) {
            if (places.length > 0 && places[term] >= 0) {
                fetched.add(coefficients.get(places[term]));
                factors.add(read(op.wire(term)));
            } else {
                sum.add(op.weight(term), read(op.wire(term)));
            }
        }
        if (!fetched.isEmpty()) {
            sum.add(1, residual.innerProduct(fetched, factors));
        }
        boolean biasVaries = places.length > 0 && places[op.size()] >= 0;
        return List.of(sum.add(1, biasVaries ? coefficients.get(places[op.size()]) : Affine.constant(op.bias()))
                .toAffine());
    }

    @Override
    public List<Affine> relu(Op.Relu op) {
        return List.of(residual.rectified(List.of(read(op.wire()))));
    }

    @Override
    public List<Affine> clamp(Op.Clamp op) {
        Affine value = read(op.wire());
        Interval limits = op.limits();
        return List.of(residual.rectified(List.of(value.plus(-limits.low()), value.plus(-limits.high())))
                .plus(limits.low()));
    }

    @Override
    public List<Affine> square(Op.Square op) {
        return product(op.wire(), op.wire());
    }

    @Override
    public List<Affine> product(Op.Product op) {
        return product(op.left(), op.right());
    }

    private List<Affine> product(int left, int right) {
        return List.of(residual.innerProduct(List.of(read(left)), List.of(read(right))));
    }

    @Override
    public List<Affine> patches(Op.Patches op) {
        return PatchRouting.of(op)
                .orElseThrow()
                .write(residual, op.arguments().stream().map(this::read).toList());
    }
}
