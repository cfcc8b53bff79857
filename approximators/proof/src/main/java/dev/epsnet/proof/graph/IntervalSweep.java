package dev.epsnet.proof.graph;

import dev.epsnet.api.formula.IntervalGradient;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The part of a graph from which one form is computed, laid out to be run forward and backward in intervals many times.
 * Its atoms are numbered afresh, as <em>places</em>. An instance serves one thread.
 */
final class IntervalSweep {
    private final FormulaGraph graph;
    private final int[] atoms;
    private final int coordinates;
    private final List<List<PlacedForm>> arguments = new ArrayList<>();
    private final PlacedForm result;
    private final Interval[] values;
    private final List<List<Interval>> argumentValues = new ArrayList<>();
    private int cost;

    IntervalSweep(FormulaGraph graph, LinearForm form) {
        BitSet cone = graph.cone(List.of(form));
        this.graph = graph;
        this.atoms = cone.stream().toArray();
        this.coordinates = cone.get(0, graph.coordinates()).cardinality();
        this.values = new Interval[atoms.length];
        for (int place = coordinates; place < atoms.length; place++) {
            FormulaNode node = graph.nodes().get(node(place));
            arguments.add(node.arguments().stream().map(this::placed).toList());
            cost += node.needsJointPatches() ? (int) node.program().cost() : 0;
        }
        this.result = placed(form);
    }

    /** What a node gives, or how steeply, when its arguments are in those ranges. */
    interface NodeRule<T> {
        T at(int node, List<Interval> arguments);
    }

    /** Hears of each node's share in the result, from the last node to the first. */
    interface AdjointListener {
        void hear(int node, Interval adjoint, List<Interval> slopes);
    }

    private record PlacedForm(int[] places, Interval[] weights, Interval constant) {
        Interval over(Interval[] values) {
            Interval sum = constant;
            for (int term = 0; term < places.length; term++) {
                sum = sum.plus(values[places[term]].times(weights[term]));
            }
            return sum;
        }

        void passBack(Interval adjoint, Interval[] adjoints) {
            for (int term = 0; term < places.length; term++) {
                IntervalGradient.add(adjoints, places[term], adjoint.times(weights[term]));
            }
        }
    }

    private PlacedForm placed(LinearForm form) {
        cost += 2 + form.terms().size();
        return new PlacedForm(
                form.terms().keySet().stream()
                        .mapToInt(atom -> Arrays.binarySearch(atoms, atom))
                        .toArray(),
                form.terms().values().toArray(Interval[]::new),
                form.constant());
    }

    private int node(int place) {
        return atoms[place] - graph.coordinates();
    }

    /** The coordinates that it reads, in order. */
    int[] coordinates() {
        return Arrays.copyOf(atoms, coordinates);
    }

    /** The nodes that it runs, in order. */
    int[] nodes() {
        return IntStream.range(coordinates, atoms.length).map(this::node).toArray();
    }

    /** About how many operations on intervals one run takes. */
    int cost() {
        return cost;
    }

    /** Holds the form, given a list that starts with a range for each of {@link #coordinates()}. */
    Interval forward(List<Interval> box, NodeRule<Interval> rule) {
        argumentValues.clear();
        for (int place = 0; place < coordinates; place++) {
            values[place] = box.get(place);
        }
        for (int place = coordinates; place < atoms.length; place++) {
            List<PlacedForm> forms = arguments.get(place - coordinates);
            Interval[] ranges = new Interval[forms.size()];
            Arrays.setAll(ranges, i -> forms.get(i).over(values));
            List<Interval> given = Arrays.asList(ranges);
            argumentValues.add(given);
            values[place] = rule.at(node(place), given);
        }
        return result.over(values);
    }

    /** Holds the form's derivative in each of {@link #coordinates()}, on the box of the last run. */
    List<Interval> backward(NodeRule<List<Interval>> rule, AdjointListener listener) {
        Interval[] adjoints = IntervalGradient.zeros(atoms.length);
        result.passBack(Interval.ONE, adjoints);
        for (int place = atoms.length - 1; place >= coordinates; place--) {
            List<Interval> slopes = rule.at(node(place), argumentValues.get(place - coordinates));
            listener.hear(node(place), adjoints[place], slopes);
            for (int i = 0; i < slopes.size(); i++) {
                arguments.get(place - coordinates).get(i).passBack(adjoints[place].times(slopes.get(i)), adjoints);
            }
        }
        return Arrays.asList(adjoints).subList(0, coordinates);
    }
}
