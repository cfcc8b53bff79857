package dev.epsnet.proof.graph;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Task;
import dev.epsnet.api.spi.Workers;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The task of approximating one node alone. */
public final class NodeTask {
    private NodeTask() {}

    private record ArgumentBox(List<Piece> pieces, List<String> coordinates) implements Manifold {}

    /** The task on a box of the node's arguments, with the limits of the whole task. */
    public static Task of(FormulaNode node, List<Interval> box, Tolerance tolerance, Task whole) {
        Program function = node.program();
        List<String> names = function.inputs();
        Piece piece = Piece.of(
                IntStream.range(0, box.size())
                        .mapToObj(i -> new Parameter(names.get(i), box.get(i), false))
                        .toList(),
                names);
        return new Task(
                new ArgumentBox(List.of(piece), names),
                new Target.Formulas(List.of("value"), function),
                List.of(tolerance),
                Optional.empty(),
                whole.maxWeights(),
                whole.seed(),
                whole.realiser(),
                Workers.SERIAL,
                Progress.NONE);
    }
}
