package dev.epsnet.proof.rewrite;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ParameterCell;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Intervals that hold a graph's values on the whole manifold. Plain interval arithmetic is too wide where one parameter
 * enters a value twice, as in {@code x^2 - x + 1}; such values are tightened by halving the cells that give their ends.
 */
final class GraphEnclosures {
    /** Halvings for each end of one value, and operations on atoms for the whole graph. */
    private static final int MAX_HALVINGS = 400;

    private static final long MAX_OPERATIONS = 3_000_000;

    /** An end is tight enough within this fraction of the width, or of its distance from zero, from a real value. */
    private static final double LOOSENESS = 0.04;

    private final ManifoldDomain domain;
    private final List<FormulaNode> nodes;
    private final int coordinates;
    private final Map<ParameterCell, List<Interval>> coordinatesOn = new HashMap<>();
    private final List<Interval> atoms;
    private final List<List<Interval>> arguments = new ArrayList<>();
    private final List<Interval> outputs;

    /** The atoms from which each is computed, itself included. */
    private final List<BitSet> cones = new ArrayList<>();

    private final Map<Integer, BitSet> parametersOfCoordinate = new HashMap<>();

    GraphEnclosures(
            ManifoldDomain domain, List<Interval> coordinateRanges, List<FormulaNode> nodes, List<LinearForm> results) {
        this.domain = domain;
        this.nodes = nodes;
        this.atoms = new ArrayList<>(coordinateRanges);
        this.coordinates = atoms.size();
        Stream.concat(nodes.stream().flatMap(node -> node.arguments().stream()), results.stream())
                .flatMap(form -> form.terms().headMap(coordinates).keySet().stream())
                .distinct()
                .filter(this::isCurved)
                .forEach(coordinate -> atoms.set(coordinate, tightened(LinearForm.of(coordinate))));
        for (FormulaNode node : nodes) {
            List<Interval> ranges = node.arguments().stream()
                    .map(this::enclose)
                    .map(range -> range.widen(Math.max(0, 1e-9 * range.magnitude() + 1e-100 - range.width()))
                            .intersect(node.domain()))
                    .toList();
            int atom = atoms.size();
            arguments.add(ranges);
            atoms.add(node.over(ranges));
            BitSet cone = cone(node.arguments());
            cone.set(atom);
            cones.add(cone);
            if (ranges.size() > 1 && overlap(node.arguments())) {
                atoms.set(atom, tightened(LinearForm.of(atom)));
            }
        }
        this.outputs = results.stream().map(this::enclose).toList();
    }

    Interval atom(int atom) {
        return atoms.get(atom);
    }

    List<Interval> arguments(int node) {
        return arguments.get(node);
    }

    Interval output(int output) {
        return outputs.get(output);
    }

    boolean areBounded() {
        return Stream.of(atoms.stream(), outputs.stream(), arguments.stream().flatMap(List::stream))
                        .flatMap(Function.identity())
                        .allMatch(range -> range.magnitude() < 1e150)
                && arguments.stream().flatMap(List::stream).noneMatch(Interval::isPoint);
    }

    private Interval enclose(LinearForm form) {
        return overlap(form.terms().keySet().stream().map(LinearForm::of).toList())
                ? tightened(form)
                : form.over(atoms::get);
    }

    private boolean isCurved(int coordinate) {
        return domain.manifold().pieces().stream()
                .map(Piece::coordinates)
                .anyMatch(program -> program.steps().get(program.resultStep(coordinate)) instanceof Step.Apply);
    }

    /** Whether two of the forms depend on one parameter. */
    private boolean overlap(List<LinearForm> forms) {
        BitSet seen = new BitSet();
        for (LinearForm form : forms) {
            BitSet own = parameters(cone(List.of(form)));
            if (own.intersects(seen)) {
                return true;
            }
            seen.or(own);
        }
        return false;
    }

    private BitSet cone(List<LinearForm> forms) {
        BitSet cone = new BitSet();
        forms.stream().flatMap(form -> form.terms().keySet().stream()).forEach(atom -> {
            cone.set(atom);
            if (atom >= coordinates) {
                cone.or(cones.get(atom - coordinates));
            }
        });
        return cone;
    }

    private BitSet parameters(BitSet cone) {
        BitSet parameters = new BitSet();
        cone.get(0, coordinates).stream()
                .forEach(coordinate -> parameters.or(parametersOfCoordinate.computeIfAbsent(coordinate, key -> {
                    Program shape = domain.piece(0).coordinates();
                    return shape.inputsOf(shape.resultStep(coordinate));
                })));
        return parameters;
    }

    private Interval tightened(LinearForm form) {
        BitSet cone = cone(List.of(form));
        BitSet axes = parameters(cone);
        if (domain.manifold().pieces().size() > 1) {
            axes.set(0, domain.dimension());
        }
        long costPerCell = cone.cardinality()
                + form.terms().size()
                + (long) domain.piece(0).coordinates().steps().size();
        long halvings = Math.min(MAX_HALVINGS, MAX_OPERATIONS / (6 * costPerCell * (nodes.size() + coordinates)));
        double high = highest(
                cell -> on(cell, form, cone),
                axes,
                halvings,
                form.over(atoms::get).width());
        double low = -highest(
                cell -> on(cell, form, cone).negate(),
                axes,
                halvings,
                form.over(atoms::get).width());
        return new Interval(low, high).intersect(form.over(atoms::get));
    }

    private double highest(Function<ParameterCell, Interval> values, BitSet axes, long halvings, double width) {
        PriorityQueue<BoundedCell> queue =
                new PriorityQueue<>(Comparator.comparingDouble(candidate -> -candidate.high()));
        Consumer<ParameterCell> offer = cell -> {
            Interval range = values.apply(cell);
            // An empty range is a cell on which the target is nowhere defined.
            queue.add(new BoundedCell(cell, range.isEmpty() ? Double.NEGATIVE_INFINITY : range.high()));
        };
        domain.cells().forEach(offer);
        double reached = Double.NEGATIVE_INFINITY;
        for (long halving = 0; halving < halvings && !axes.isEmpty(); halving++) {
            ParameterCell top = queue.element().cell();
            double atCentre = values.apply(top.middle()).low();
            reached = atCentre > reached ? atCentre : reached;
            if (queue.element().high() - reached <= LOOSENESS * Math.min(width, 5 * Math.abs(reached))) {
                break;
            }
            queue.remove();
            int axis = axes.stream()
                    .boxed()
                    .max(Comparator.comparingDouble(each -> domain.relativeWidth(top, each)))
                    .orElseThrow();
            top.halves(axis).forEach(offer);
        }
        return queue.element().high();
    }

    private Interval on(ParameterCell cell, LinearForm form, BitSet cone) {
        List<Interval> point = coordinatesOn.computeIfAbsent(cell, domain::enclosure);
        Map<Integer, Interval> values = new HashMap<>();
        IntFunction<Interval> known = atom -> requireNonNull(values.get(atom));
        cone.stream().forEach(atom -> {
            Interval value;
            if (atom < coordinates) {
                value = point.get(atom);
            } else {
                FormulaNode node = nodes.get(atom - coordinates);
                value = node.over(node.arguments().stream()
                        .map(argument -> argument.over(known))
                        .toList());
            }
            values.put(atom, value.intersect(atoms.get(atom)));
        });
        return form.over(known);
    }

    private record BoundedCell(ParameterCell cell, double high) {}
}
