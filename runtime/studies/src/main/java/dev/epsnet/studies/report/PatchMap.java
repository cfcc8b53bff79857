package dev.epsnet.studies.report;

import static java.util.stream.Collectors.groupingBy;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Discs;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Lattice;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.constructions.papers.covering.DiscTree;
import dev.epsnet.runtime.internal.eval.FastEvaluator;
import dev.epsnet.runtime.internal.eval.PartialOpVisitor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** Finds the areas within which the same patches of a circuit lead. */
record PatchMap(Backbone backbone, Workers workers) {
    private static final int NONE = -1;

    /** A number for each point, from 1 in order of appearance, which is shared by points with the same leaders. */
    double[] of(Circuit circuit, double[][] points) {
        List<List<Integer>> leaders = Arrays.stream(points)
                .<List<Integer>>map(point -> new ArrayList<>())
                .toList();
        addLeaders(circuit, points, leaders);
        Map<List<Integer>, Integer> numbers = new HashMap<>();
        return leaders.stream()
                .mapToDouble(each -> numbers.computeIfAbsent(each, unseen -> numbers.size() + 1))
                .toArray();
    }

    private void addLeaders(Circuit circuit, double[][] points, List<List<Integer>> leaders) {
        List<Op> gated = circuit.ops().stream().filter(PatchMap::isDivided).toList();
        List<Integer> wires =
                gated.stream().flatMap(op -> op.arguments().stream()).distinct().toList();
        if (wires.isEmpty()) {
            return;
        }
        double[][] values = new FastEvaluator(new Circuit(circuit.inputs(), circuit.ops(), wires), backbone, workers)
                .evaluate(points);
        for (Op op : gated) {
            int[] places = op.arguments().stream().mapToInt(wires::indexOf).toArray();
            double[][] arguments = Arrays.stream(values)
                    .map(row -> Arrays.stream(places).mapToDouble(at -> row[at]).toArray())
                    .toArray(double[][]::new);
            op.accept(PartialOpVisitor.PATCHES)
                    .ifPresentOrElse(
                            patches -> addLeaders(patches, arguments, leaders),
                            () -> addLeaders(op.bodies().get(0), arguments, leaders));
        }
    }

    private void addLeaders(Op.Patches patches, double[][] arguments, List<List<Integer>> leaders) {
        int[] chosen = Arrays.stream(arguments).mapToInt(leader(patches.gate())).toArray();
        IntStream.range(0, chosen.length).forEach(point -> leaders.get(point).add(chosen[point]));
        if (patches.gate().extras() > 0
                || patches.families().stream().allMatch(family -> family.body().patchCount() == 1)) {
            return;
        }
        List<Circuit> bodies = patches.bodies();
        IntStream.range(0, chosen.length)
                .filter(point -> chosen[point] != NONE)
                .boxed()
                .collect(groupingBy(point -> chosen[point]))
                .forEach((patch, members) -> addLeaders(
                        bodies.get(patch),
                        members.stream().map(point -> arguments[point]).toArray(double[][]::new),
                        members.stream().map(leaders::get).toList()));
    }

    private static boolean isDivided(Op op) {
        return op.accept(PartialOpVisitor.PATCHES).isPresent()
                || op.bodies().stream().anyMatch(body -> body.patchCount() > 1);
    }

    /** The patch with the highest score, or the one whose region has the nearest middle. */
    private static ToIntFunction<double[]> leader(Gate gate) {
        return gate.accept(new Gate.Visitor<ToIntFunction<double[]>>() {
            @Override
            public ToIntFunction<double[]> nearest(Gate.Nearest nearest) {
                return highest(nearest.scores());
            }

            @Override
            public ToIntFunction<double[]> blend(Gate.Blend blend) {
                return highest(blend.scores());
            }

            @Override
            public ToIntFunction<double[]> support(Gate.Support support) {
                return support.regions() instanceof Lattice lattice
                        ? nearestNode(lattice)
                        : nearestCentre((Discs) support.regions());
            }
        });
    }

    private static ToIntFunction<double[]> highest(List<Affine> scores) {
        return point -> least(
                IntStream.range(0, scores.size()), patch -> -scores.get(patch).at(point));
    }

    private static ToIntFunction<double[]> nearestNode(Lattice lattice) {
        return point -> {
            IntStream.Builder holding = IntStream.builder();
            lattice.forEachHolding(point, holding);
            double[] inSteps = MathArrays.scale(lattice.steps(), Arrays.copyOf(point, lattice.dimension()));
            return least(
                    holding.build(),
                    region -> MathArrays.distance(
                            inSteps,
                            Arrays.stream(lattice.node(region)).asDoubleStream().toArray()));
        };
    }

    private static ToIntFunction<double[]> nearestCentre(Discs discs) {
        DiscTree tree = DiscTree.of(discs);
        return point -> {
            double[] read = Arrays.copyOf(point, discs.dimension());
            IntStream.Builder holding = IntStream.builder();
            tree.forEachHolding(read, holding);
            return least(holding.build(), region -> MathArrays.distance(read, discs.centre(region)));
        };
    }

    private static int least(IntStream patches, IntToDoubleFunction cost) {
        return patches.boxed()
                .min(Comparator.comparingDouble(cost::applyAsDouble))
                .orElse(NONE);
    }
}
