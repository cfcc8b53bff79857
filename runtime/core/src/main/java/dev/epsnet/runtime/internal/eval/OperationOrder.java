package dev.epsnet.runtime.internal.eval;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The order in which operations run. It is the circuit's, but that long sums of the same wires are brought together. */
final class OperationOrder {
    private static final int MIN_SHARED_TERMS = 8;
    private static final int MAX_SUMS_TOGETHER = 16;

    /** Looking no further for company keeps the time linear. */
    private static final int LOOKAHEAD = 256;

    private OperationOrder() {}

    /** The numbers of the operations that are not skipped, in turns. A turn of more than one has only affine maps. */
    static List<List<Integer>> turns(List<Op> ops, BitSet skipped) {
        BitSet placed = (BitSet) skipped.clone();
        List<List<Integer>> turns = new ArrayList<>();
        for (int first = placed.nextClearBit(0); first < ops.size(); first = placed.nextClearBit(first)) {
            List<Integer> turn = isLongSum(ops.get(first)) ? company(ops, first, placed) : List.of(first);
            turn.forEach(placed::set);
            turns.add(turn);
        }
        return turns;
    }

    /** A long sum, and later ones that read only wires that it does, and which are therefore ready too. */
    private static List<Integer> company(List<Op> ops, int first, BitSet placed) {
        Set<Integer> read = new HashSet<>(ops.get(first).arguments());
        List<Integer> company = new ArrayList<>(List.of(first));
        int end = Math.min(ops.size(), first + LOOKAHEAD);
        for (int later = first + 1; later < end && company.size() < MAX_SUMS_TOGETHER; later++) {
            if (!placed.get(later)
                    && isLongSum(ops.get(later))
                    && read.containsAll(ops.get(later).arguments())) {
                company.add(later);
            }
        }
        return company;
    }

    private static boolean isLongSum(Op op) {
        return op.accept(PartialOpVisitor.AFFINE).map(Affine::size).orElse(0) >= MIN_SHARED_TERMS;
    }
}
