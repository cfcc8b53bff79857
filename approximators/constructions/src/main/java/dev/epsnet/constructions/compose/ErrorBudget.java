package dev.epsnet.constructions.compose;

import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.rewrite.FormulaGraph;
import dev.epsnet.proof.rewrite.FormulaNode;
import dev.epsnet.proof.rewrite.LinearForm;
import java.util.BitSet;
import java.util.List;

/** What one output asks of the nodes: how strongly an error in each reaches it, and so how much each may err. */
final class ErrorBudget {
    /** About the squares in a function of one argument. Only the ratio to a product's two matters, and that weakly. */
    private static final int SQUARES_PER_FUNCTION = 8;

    private final FormulaGraph graph;
    private final double tolerance;
    private final double[] gains;
    private final double squares;

    ErrorBudget(FormulaGraph graph, LinearForm output, double tolerance) {
        this.graph = graph;
        this.tolerance = tolerance;
        this.gains = new double[graph.atomOf(graph.nodes().size())];
        add(output, 1);
        BitSet used = new BitSet();
        output.terms().keySet().forEach(used::set);
        double total = 0;
        for (int node = graph.nodes().size() - 1; node >= 0; node--) {
            if (used.get(graph.atomOf(node))) {
                total += squares(graph.nodes().get(node));
                graph.nodes()
                        .get(node)
                        .arguments()
                        .forEach(argument -> argument.terms().keySet().forEach(used::set));
            }
        }
        this.squares = total;
    }

    private static int squares(FormulaNode node) {
        Interval exponent = node.exponent().constant();
        if (node.operator() == Operator.POWER && exponent.isInteger() && exponent.low() > 1) {
            return (int) Math.min(SQUARES_PER_FUNCTION, exponent.low() - 1);
        }
        if (node.exactCircuit().isPresent()) {
            return 0;
        }
        return node.operator() == Operator.MULTIPLY ? 2 : SQUARES_PER_FUNCTION;
    }

    /** The error that the node may have, once all later nodes have been passed through. */
    double tolerance(int node) {
        double gain = gains[graph.atomOf(node)];
        return gain == 0
                ? Double.POSITIVE_INFINITY
                : tolerance * squares(graph.nodes().get(node)) / (squares * gain);
    }

    /** Carries the node's gain on to its arguments. */
    void passThrough(int node, NodeCircuit block) {
        double gain = gains[graph.atomOf(node)];
        List<LinearForm> arguments = graph.nodes().get(node).arguments();
        for (int i = 0; gain > 0 && i < arguments.size(); i++) {
            // A gate allows its argument only so much error, however little that error would matter otherwise.
            add(arguments.get(i), Math.max(gain * block.slopes()[i], 2 * tolerance / block.driftLimit()));
        }
    }

    private void add(LinearForm form, double gain) {
        form.terms().forEach((atom, weight) -> gains[atom] += gain * weight.magnitude());
    }
}
