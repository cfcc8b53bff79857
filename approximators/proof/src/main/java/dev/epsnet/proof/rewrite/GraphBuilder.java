package dev.epsnet.proof.rewrite;

import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.graph.FormulaGraph;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.LinearForm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Writes a {@link FormulaGraph}, in which equal nodes appear once. */
final class GraphBuilder {
    private final int coordinates;
    private final List<FormulaNode> nodes = new ArrayList<>();
    private final List<Integer> origins = new ArrayList<>();
    private final Map<FormulaNode, Integer> atoms = new HashMap<>();
    private int origin;

    GraphBuilder(int coordinates) {
        this.coordinates = coordinates;
    }

    /** Every node made, including those that a later rule made needless. */
    List<FormulaNode> nodes() {
        return nodes;
    }

    /** Sets the step of the target's program from which the next nodes come. */
    void origin(int step) {
        origin = step;
    }

    LinearForm node(FormulaNode node) {
        if (node.arguments().stream().allMatch(argument -> argument.terms().isEmpty())) {
            return LinearForm.of(node.over(
                    node.arguments().stream().map(LinearForm::constant).toList()));
        }
        return LinearForm.of(atoms.computeIfAbsent(node, key -> {
            nodes.add(node);
            origins.add(origin);
            return coordinates + nodes.size() - 1;
        }));
    }

    LinearForm apply(Operator operator, LinearForm... arguments) {
        return node(FormulaNode.Operation.of(operator, arguments));
    }

    LinearForm power(LinearForm base, Interval exponent) {
        return exponent.equals(Interval.ONE) ? base : node(FormulaNode.Operation.power(base, exponent));
    }

    /** The product of the upper factors and one reciprocal, of the product of the lower ones. */
    LinearForm quotient(PowerProduct product) {
        return quotient(product, (base, power) -> power(base, Interval.of(-power)))
                .times(product.coefficient());
    }

    /** The same without the coefficient, given the way to write the reciprocal of a power. */
    LinearForm quotient(PowerProduct product, BiFunction<LinearForm, Integer, LinearForm> inversePower) {
        List<LinearForm> factors = new ArrayList<>(powers(product.side(1)));
        Map<LinearForm, Integer> lower = product.side(-1);
        List<LinearForm> below = powers(lower);
        if (!below.isEmpty()) {
            Map.Entry<LinearForm, Integer> only = lower.entrySet().iterator().next();
            factors.add(
                    lower.size() == 1
                            ? inversePower.apply(only.getKey(), only.getValue())
                            : inversePower.apply(product(below), 1));
        }
        return product(factors);
    }

    private List<LinearForm> powers(Map<LinearForm, Integer> side) {
        return side.entrySet().stream()
                .map(factor -> power(factor.getKey(), Interval.of(factor.getValue())))
                .toList();
    }

    LinearForm product(List<LinearForm> factors) {
        return factors.isEmpty() ? LinearForm.of(Interval.ONE) : balanced(factors, this::product);
    }

    private LinearForm product(LinearForm first, LinearForm second) {
        FormulaNode reversed = FormulaNode.Operation.of(Operator.MULTIPLY, second, first);
        return atoms.containsKey(reversed) ? node(reversed) : apply(Operator.MULTIPLY, first, second);
    }

    /** The forms joined two at a time, in a shallow tree. */
    static LinearForm balanced(List<LinearForm> forms, BinaryOperator<LinearForm> join) {
        int half = forms.size() / 2;
        return half == 0
                ? forms.get(0)
                : join.apply(balanced(forms.subList(0, half), join), balanced(forms.subList(half, forms.size()), join));
    }

    /** The graph of those outputs, with only the nodes that they need. */
    FormulaGraph build(List<LinearForm> outputs) {
        BitSet used = new FormulaGraph(coordinates, nodes, origins, outputs).cone(outputs);
        used.set(0, coordinates);
        int[] kept = used.stream().toArray();
        // An inexact form equals only itself, so each must stay one object.
        Map<LinearForm, LinearForm> moved = new HashMap<>();
        UnaryOperator<LinearForm> renumbered = form -> moved.computeIfAbsent(
                form, key -> form.substituted(atom -> LinearForm.of(Arrays.binarySearch(kept, atom))));
        List<Integer> keptNodes = Arrays.stream(kept, coordinates, kept.length)
                .mapToObj(atom -> atom - coordinates)
                .toList();
        return new FormulaGraph(
                coordinates,
                keptNodes.stream()
                        .map(nodes::get)
                        .map(node -> node.on(
                                node.arguments().stream().map(renumbered).toList()))
                        .toList(),
                keptNodes.stream().map(origins::get).toList(),
                outputs.stream().map(renumbered).toList());
    }
}
