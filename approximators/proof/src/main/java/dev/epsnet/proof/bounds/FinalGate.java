package dev.epsnet.proof.bounds;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A circuit whose outputs are the results of its last operation, which is a gate.
 *
 * @param <G> the kind of gate
 * @param stem the operations before it, whose outputs are its arguments
 */
public record FinalGate<G extends Gate>(Circuit stem, Op.Patches patches, G gate) {
    /** The circuit's parts, if it has that shape with a gate of that kind. */
    public static <G extends Gate> Optional<FinalGate<G>> of(Circuit circuit, Class<G> kind) {
        List<Op> ops = circuit.ops();
        int last = ops.size() - 1;
        if (last >= 0
                && ops.get(last) instanceof Op.Patches patches
                && kind.isInstance(patches.gate())
                && !patches.arguments().isEmpty()
                && circuit.outputs()
                        .equals(IntStream.range(circuit.wires() - patches.width(), circuit.wires())
                                .boxed()
                                .toList())) {
            Circuit stem = new Circuit(circuit.inputs(), ops.subList(0, last), patches.arguments());
            return Optional.of(new FinalGate<>(stem, patches, kind.cast(patches.gate())));
        }
        return Optional.empty();
    }
}
