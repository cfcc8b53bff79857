package dev.epsnet.constructions.sampled;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ProbePoint;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * How a circuit divides the domain among its patches. It is read from the circuit, so that a search does not share the
 * blind spots of the construction.
 *
 * @param reader gives the gate's arguments at the network's inputs
 */
record GateGeometry(ManifoldDomain domain, Gate.Nearest gate, UnaryOperator<double[][]> reader) {
    /**
     * The patches that score highest at a probe, the nearest first: as many as meet at a corner.
     *
     * @param gaps how far each is behind the nearest, in margins of the gate
     */
    record PatchRanking(ProbePoint probe, int[] leaders, double[] gaps) {
        /** The leaders that take part in the network's value. */
        IntStream open() {
            return IntStream.range(0, leaders.length).filter(i -> gaps[i] < 1).map(i -> leaders[i]);
        }

        /** Zero at a corner. */
        double lastGap() {
            return gaps[gaps.length - 1];
        }
    }

    /** That of the circuit's first gate that opens the nearest of several patches, if it has one. */
    static Optional<GateGeometry> of(Task task, Circuit circuit) {
        for (int index = 0; index < circuit.ops().size(); index++) {
            if (circuit.ops().get(index) instanceof Op.Patches patches
                    && patches.gate() instanceof Gate.Nearest gate
                    && gate.patches() > 1) {
                Circuit before = new Circuit(circuit.inputs(), circuit.ops().subList(0, index), patches.arguments());
                return Optional.of(new GateGeometry(
                        new ManifoldDomain(task.manifold()),
                        gate,
                        task.realiser().function(before)));
            }
        }
        return Optional.empty();
    }

    int patches() {
        return gate.patches();
    }

    /** About the width of a patch, as a fraction of a parameter's range. */
    double width() {
        return Math.min(1, domain.spacing(patches()));
    }

    PatchRanking ranking(ProbePoint probe) {
        double[] arguments = arguments(probe);
        double[] negated = new double[patches()];
        Arrays.setAll(negated, patch -> -score(patch, arguments));
        int[] leaders = OrderStatistics.lowest(negated, domain.dimension() + 1);
        return new PatchRanking(probe, leaders, gaps(arguments, leaders));
    }

    /** How far each of those patches is behind the first of them, in margins. */
    double[] gaps(ProbePoint probe, int[] patches) {
        return gaps(arguments(probe), patches);
    }

    private double[] gaps(double[] arguments, int[] patches) {
        double first = score(patches[0], arguments);
        double[] gaps = new double[patches.length];
        Arrays.setAll(gaps, i -> (first - score(patches[i], arguments)) / gate.margin());
        return gaps;
    }

    private double score(int patch, double[] arguments) {
        return gate.scores().get(patch).at(arguments);
    }

    private double[] arguments(ProbePoint probe) {
        Interruption.check();
        double[] inputs = probe.inputs(domain.manifold(), domain.coordinates(probe.site()));
        return reader.apply(new double[][] {inputs})[0];
    }
}
