package dev.epsnet.proof.graph;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.formula.Program;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A target as nonlinear nodes between linear forms. The atoms of the forms are the manifold's coordinates, and then the
 * nodes in order.
 *
 * @param origins for each node, the step of the target's program from which it came
 */
public record FormulaGraph(int coordinates, List<FormulaNode> nodes, List<Integer> origins, List<LinearForm> outputs) {
    public FormulaGraph {
        nodes = List.copyOf(nodes);
        origins = List.copyOf(origins);
        outputs = List.copyOf(outputs);
    }

    public int atomOf(int node) {
        return coordinates + node;
    }

    /** The text in the target from which the node came, in quotes. */
    public String source(int node, Program target) {
        return Wording.quote(target.source(origins.get(node)));
    }

    /** The node of which the form is a multiple, if it is one. */
    public Optional<FormulaNode> soleNode(LinearForm form) {
        return form.isSingle() && form.terms().firstKey() >= coordinates
                ? Optional.of(nodes.get(form.terms().firstKey() - coordinates))
                : Optional.empty();
    }

    /** The atoms from which the forms are computed, their own included. */
    public BitSet cone(List<LinearForm> forms) {
        BitSet cone = new BitSet();
        forms.forEach(form -> form.terms().keySet().forEach(cone::set));
        for (int atom = cone.length() - 1; atom >= coordinates; atom = cone.previousSetBit(atom - 1)) {
            nodes.get(atom - coordinates)
                    .arguments()
                    .forEach(form -> form.terms().keySet().forEach(cone::set));
        }
        return cone;
    }

    /** The nodes whose arguments a network has exactly, but for rounding: no approximation comes before them. */
    public BitSet withExactArguments() {
        BitSet exact = new BitSet();
        for (int node = 0; node < nodes.size(); node++) {
            exact.set(
                    node,
                    nodes.get(node).arguments().stream()
                            .flatMap(form -> form.terms().tailMap(coordinates).keySet().stream())
                            .allMatch(atom -> exact.get(atom - coordinates)
                                    && nodes.get(atom - coordinates).isPiecewiseLinear()));
        }
        return exact;
    }

    /**
     * The exponentials that each make one output with a relative tolerance and nothing else, by that output. Such a
     * node's own tolerance is relative, and an absolute error in its argument is a relative one in the output.
     */
    public Map<Integer, Integer> relativeExponentials(List<Tolerance> tolerances) {
        int[] readers = new int[atomOf(nodes.size())];
        Stream.concat(outputs.stream(), nodes.stream().flatMap(node -> node.arguments().stream()))
                .forEach(form -> form.terms().keySet().forEach(atom -> readers[atom]++));
        Map<Integer, Integer> exponentials = new TreeMap<>();
        for (int output = 0; output < outputs.size(); output++) {
            LinearForm form = outputs.get(output);
            if (tolerances.get(output).relative()
                    && soleNode(form).filter(node -> node.is(Operator.EXP)).isPresent()
                    && readers[form.terms().firstKey()] == 1) {
                exponentials.put(output, form.terms().firstKey() - coordinates);
            }
        }
        return exponentials;
    }
}
