package dev.epsnet.backbones.transformer.narrow;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The most that a circuit or an operation takes in a narrow transformer, found without any patch's row.
 *
 * @param blocks along the longest chain of operations
 */
record NarrowSizeBound(long operations, long heads, long blocks) {
    /** The most heads in writing out a maximum, for each patch and for each of its outputs, besides those of its score. */
    private static final int MOST_HEADS_IN_GATE = 16;

    static NarrowSizeBound of(Circuit circuit) {
        long operations = 0;
        long heads = 0;
        List<Long> ready = new ArrayList<>(Collections.nCopies(circuit.inputs(), 0L));
        for (Op op : circuit.ops()) {
            NarrowSizeBound own = op.accept(new OperationBounds());
            operations += own.operations;
            heads += own.heads;
            long start = op.arguments().stream().mapToLong(ready::get).max().orElse(0);
            ready.addAll(Collections.nCopies(op.width(), start + own.blocks));
        }
        return new NarrowSizeBound(operations, heads, 1 + Collections.max(ready));
    }

    private static final class OperationBounds implements Op.Visitor<NarrowSizeBound> {
        @Override
        public NarrowSizeBound affine(Affine op) {
            return new NarrowSizeBound(1, Math.max(1, op.size()), 1);
        }

        @Override
        public NarrowSizeBound relu(Op.Relu op) {
            return new NarrowSizeBound(1, 1, 1);
        }

        @Override
        public NarrowSizeBound clamp(Op.Clamp op) {
            return new NarrowSizeBound(1, 4, 3);
        }

        @Override
        public NarrowSizeBound square(Op.Square op) {
            return new NarrowSizeBound(1, 2, 3);
        }

        @Override
        public NarrowSizeBound product(Op.Product op) {
            return new NarrowSizeBound(1, 2, 3);
        }

        @Override
        public NarrowSizeBound block(Op.Block op) {
            NarrowSizeBound body = of(op.body());
            return new NarrowSizeBound(1 + body.operations, 2 + body.heads, body.blocks);
        }

        /** A gate with scores takes some blocks for each halving of the patches. A plain sum takes one. */
        @Override
        public NarrowSizeBound patches(Op.Patches op) {
            boolean isSum = op.gate() instanceof Gate.Support;
            long operations = 1;
            long heads = op.gate().patches()
                    * (isSum ? op.width() : op.arguments().size() + MOST_HEADS_IN_GATE * (1L + op.width()));
            long blocks = 0;
            for (Family family : op.families()) {
                NarrowSizeBound body = of(family.body());
                operations += family.size() * body.operations;
                heads += family.size() * body.heads;
                blocks = Math.max(blocks, body.blocks);
            }
            return new NarrowSizeBound(operations, heads, blocks + (isSum ? 1 : 8 * Integer.SIZE));
        }
    }
}
