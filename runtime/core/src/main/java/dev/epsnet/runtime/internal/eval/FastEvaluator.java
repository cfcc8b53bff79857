package dev.epsnet.runtime.internal.eval;

import com.google.common.math.IntMath;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Workers;
import java.math.RoundingMode;

/**
 * Computes a network's function from its circuit: only the open patches, with each square in closed form, on many
 * points at once. A point's result does not depend on which other points come with it.
 */
public final class FastEvaluator {
    /** Starting a loop costs as much as running it on a hundred lanes, so each patch should get many times that. */
    private static final int LANES_PER_PATCH = 1024;

    private static final int MAX_LANES = 4096;
    private static final int MAX_REGISTER_NUMBERS = 1 << 20;

    /** A thread takes at least this many points times terms, which outlast the time that it needs to wake. */
    private static final int MIN_TERMS_PER_JOB = 1 << 20;

    /** Patches are slow on fewer points than this. */
    private static final int MIN_POINTS_PER_JOB = 1024;

    /** With no more than this, a thread that is held up leaves its share to the others. */
    private static final int MAX_POINTS_PER_JOB = 2 * MAX_LANES;

    private final RegisterRoutine routine;
    private final InputLoader loader;
    private final Workers workers;
    private final int lanes;
    private final int leastPerJob;
    private final WorkspacePool workspaces;

    /** Inspects points just before they are read, and on the same thread, which saves a pass over memory. */
    public interface PointInspector {
        void require(int from, int to);
    }

    public FastEvaluator(Circuit circuit, Backbone backbone, Workers workers) {
        Circuit spliced = RoutineAssembler.spliced(circuit);
        this.routine =
                RoutineAssembler.forPoints(spliced, op -> InputLoader.isProjected(op, circuit.inputs()), backbone);
        this.loader = new InputLoader(spliced, routine);
        this.workers = workers;
        long patches = spliced.ops().stream()
                .flatMap(op -> op.accept(PartialOpVisitor.PATCHES).stream())
                .mapToLong(gated -> gated.gate().patches())
                .max()
                .orElse(1);
        this.lanes = (int) Math.max(
                1,
                Math.min(Math.min(MAX_LANES, LANES_PER_PATCH * patches), MAX_REGISTER_NUMBERS / routine.registers()));
        this.workspaces = new WorkspacePool(lanes, Runtime.getRuntime().availableProcessors());
        long terms =
                spliced.ops().stream().mapToLong(op -> op.arguments().size()).sum();
        this.leastPerJob = (int) Math.max(MIN_POINTS_PER_JOB, patches > 1 ? 0 : MIN_TERMS_PER_JOB / (terms + 1));
    }

    /**
     * The outputs at each point. They are NaN where an input is NaN or infinite, which a clamp would otherwise turn into
     * a plausible answer.
     */
    public double[][] evaluate(double[][] points) {
        return evaluate(points, (from, to) -> {});
    }

    /** The same, unless the check throws. Of several failures, that of the first points is rethrown. */
    public double[][] evaluate(double[][] points, PointInspector check) {
        double[][] results = new double[points.length][];
        int threads = Math.max(1, Math.min(workers.threads(), points.length / leastPerJob));
        if (threads == 1) {
            evaluate(points, 0, points.length, check, results);
        } else {
            int jobs = threads * IntMath.divide(points.length, threads * MAX_POINTS_PER_JOB, RoundingMode.UP);
            long total = points.length;
            workers.forEach(
                    jobs,
                    job -> evaluate(
                            points, (int) (total * job / jobs), (int) (total * (job + 1) / jobs), check, results));
        }
        return results;
    }

    private void evaluate(double[][] points, int from, int to, PointInspector check, double[][] results) {
        RegisterWorkspace workspace = workspaces.take();
        double[][] registers = workspace.registers(routine.registers());
        int[] outputs = routine.outputs();
        for (int start = from; start < to; start += lanes) {
            int count = Math.min(lanes, to - start);
            check.require(start, start + count);
            loader.read(points, start, count, registers, workspace);
            routine.run(registers, RegisterRoutine.NO_ROW, count, workspace);
            for (int lane = 0; lane < count; lane++) {
                double[] result = new double[outputs.length];
                for (int output = 0; output < result.length; output++) {
                    result[output] = workspace.finite[lane] ? registers[outputs[output]][lane] : Double.NaN;
                }
                results[start + lane] = result;
            }
        }
        workspaces.giveBack(workspace);
    }
}
