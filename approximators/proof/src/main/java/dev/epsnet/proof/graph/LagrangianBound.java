package dev.epsnet.proof.graph;

import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.proof.taylormodel.EnclosedValue;
import dev.epsnet.proof.taylormodel.TaylorArithmetic;
import dev.epsnet.proof.taylormodel.TaylorModel;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Bounds a form from above on the part of a cell that meets a constraint. Adding a multiple of the constraint's slack
 * lowers no value there, and the right multiple leaves the sum level at a maximum on the boundary. The sum is a Taylor
 * model, so what the two have in common cancels.
 */
final class LagrangianBound {
    private static final int ORDER = 2;

    /** Past this many sides that are not points, models cost more than they save. */
    private static final int MAX_SIDES = 12;

    private final ParameterCell cell;
    private final TaylorArithmetic arithmetic;
    private final Map<Integer, EnclosedValue> atoms = new HashMap<>();
    private final List<EnclosedValue> slacks;
    private final TaylorModel value;

    /** The form, which depends on those nodes, and the slacks must all be defined on the whole cell. */
    LagrangianBound(FormulaGraph graph, int[] nodes, LinearForm form, Piece piece, ParameterCell cell) {
        TaylorSpace space = TaylorSpace.of(Math.max(1, sides(cell)), ORDER);
        this.cell = cell;
        this.arithmetic = new TaylorArithmetic(space);
        List<EnclosedValue> parameters = new ArrayList<>();
        int variables = 0;
        for (Interval side : cell.box()) {
            parameters.add(
                    side.isPoint()
                            ? arithmetic.constant(side)
                            : new EnclosedValue(space.variable(variables++, side), side));
        }
        piece.coordinates().evaluate(arithmetic, parameters).forEach(each -> atoms.put(atoms.size(), each));
        for (int node : nodes) {
            FormulaNode formula = graph.nodes().get(node);
            atoms.put(
                    graph.atomOf(node),
                    formula.evaluate(
                            arithmetic,
                            formula.arguments().stream().map(this::enclosed).toList()));
        }
        this.value = enclosed(form).model();
        this.slacks = piece.constraints().orElseThrow().evaluate(arithmetic, parameters);
    }

    static boolean isAffordableOn(ParameterCell cell) {
        return sides(cell) <= MAX_SIDES;
    }

    private static int sides(ParameterCell cell) {
        return (int) cell.box().stream().filter(side -> !side.isPoint()).count();
    }

    private EnclosedValue enclosed(LinearForm form) {
        EnclosedValue sum = arithmetic.constant(form.constant());
        for (Map.Entry<Integer, Interval> term : form.terms().entrySet()) {
            EnclosedValue atom = Objects.requireNonNull(atoms.get(term.getKey()));
            sum = arithmetic.apply(
                    Operator.ADD, sum, arithmetic.apply(Operator.MULTIPLY, arithmetic.constant(term.getValue()), atom));
        }
        return sum;
    }

    /** The bound within that constraint, or NaN. The gradients only choose the multiple, and any that is not negative is sound. */
    double within(int constraint, List<Interval> ofForm, List<Interval> ofSlack) {
        double opposed = 0;
        double squares = 0;
        for (int axis = 0; axis < ofForm.size(); axis++) {
            double width = cell.box().get(axis).width();
            double change = ofSlack.get(axis).middle() * width;
            opposed -= ofForm.get(axis).middle() * width * change;
            squares += change * change;
        }
        double multiple = opposed / squares;
        return (multiple > 0 && Double.isFinite(multiple)
                        ? value.plus(multiple, slacks.get(constraint).model())
                        : value)
                .range()
                .high();
    }
}
