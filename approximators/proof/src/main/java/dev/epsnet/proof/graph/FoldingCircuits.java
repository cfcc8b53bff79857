package dev.epsnet.proof.graph;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import java.util.List;

/** The circuits of ReLUs alone that follow a node for all arguments. A proof knows them by sight. */
public final class FoldingCircuits {
    /** More folds would change a length by less than its rounding. */
    public static final int MAX_FOLDS = 27;

    private FoldingCircuits() {}

    /** An absolute value or a maximum, exactly. */
    public static Circuit exact(FormulaNode node) {
        CircuitBuilder builder = new CircuitBuilder(node.arguments().size());
        return builder.build(
                List.of(node.is(Operator.ABS) ? abs(builder, Affine.of(0)) : builder.max(Affine.of(0), Affine.of(1))));
    }

    /**
     * The length of a vector. Absolute values bring it into the first quadrant. Each fold then turns it back by half of
     * the angle within which it lies and reflects it, so that it ends nearly along the first axis.
     */
    public static Circuit hypot(int folds) {
        CircuitBuilder builder = new CircuitBuilder(2);
        Affine along = abs(builder, Affine.of(0));
        Affine across = abs(builder, Affine.of(1));
        for (int fold = 1; fold <= folds; fold++) {
            // StrictMath gives the same circuit on every machine.
            double cos = StrictMath.cos(angle(fold));
            double sin = StrictMath.sin(angle(fold));
            Affine turned = along.times(cos).plus(sin, across);
            if (fold < folds) {
                across = abs(builder, across.times(cos).plus(-sin, along));
                turned = builder.relu(turned);
            }
            along = turned;
        }
        return builder.build(List.of(along.times(2 / (1 + StrictMath.cos(angle(folds))))));
    }

    /** The error of {@link #hypot} as a fraction of the length: (1 - cos θ) / (1 + cos θ), and the rounding of its weights. */
    public static double hypotError(int folds) {
        double ofAngle = Elementary.tan(Interval.PI.times(Math.scalb(1.0, -folds - 2)))
                .square()
                .high();
        return Rounding.sumUp(ofAngle, Rounding.error(16L * (folds + 1), 1));
    }

    private static double angle(int fold) {
        return Math.scalb(Math.PI, -fold - 1);
    }

    private static Affine abs(CircuitBuilder builder, Affine value) {
        return builder.relu(value).plus(1, builder.relu(value.times(-1)));
    }
}
