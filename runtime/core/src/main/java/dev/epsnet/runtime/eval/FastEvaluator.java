package dev.epsnet.runtime.eval;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Workers;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Computes a network's function from its circuit: only the open patches, with each square in closed form, on many
 * points at once. A point's result does not depend on which other points come with it.
 */
public final class FastEvaluator {
    /** A gate needs this many points for each patch to run its patches on long arrays. */
    private static final int LANES_PER_PATCH = 256;

    private static final int MAX_LANES = 4096;
    private static final int MAX_REGISTER_NUMBERS = 1 << 20;

    /** A thread takes at least this many points, so that handing them over is worth its cost. */
    private static final int POINTS_PER_JOB = 2048;

    private final Routine routine;
    private final Workers workers;
    private final int lanes;
    private final Queue<Workspace> idle = new ConcurrentLinkedQueue<>();

    public FastEvaluator(Circuit circuit, Backbone backbone, Workers workers) {
        this.routine = Assembler.forPoints(circuit, backbone);
        this.workers = workers;
        long patches = circuit.ops().stream()
                .mapToLong(op -> op instanceof Op.Patches gated ? gated.gate().patches() : 1)
                .max()
                .orElse(1);
        this.lanes = (int) Math.max(
                1,
                Math.min(Math.min(MAX_LANES, LANES_PER_PATCH * patches), MAX_REGISTER_NUMBERS / routine.registers()));
    }

    public double[][] evaluate(double[][] points) {
        double[][] results = new double[points.length][];
        int perJob = Math.max(lanes, POINTS_PER_JOB);
        if (points.length <= perJob) {
            evaluate(points, 0, points.length, results);
        } else {
            workers.forEach(
                    (points.length - 1) / perJob + 1,
                    job -> evaluate(points, job * perJob, Math.min(points.length, (job + 1) * perJob), results));
        }
        return results;
    }

    private void evaluate(double[][] points, int from, int to, double[][] results) {
        Workspace workspace = Objects.requireNonNullElseGet(idle.poll(), () -> new Workspace(lanes));
        double[][] registers = workspace.registers(routine.registers());
        for (int start = from; start < to; start += lanes) {
            int count = Math.min(lanes, to - start);
            for (Routine.Load load : routine.loads()) {
                load.fromPoints(points, start, count, registers[load.register()]);
            }
            routine.run(registers, count, workspace);
            for (int i = 0; i < count; i++) {
                double[] result = new double[routine.outputs().length];
                for (int output = 0; output < result.length; output++) {
                    result[output] = registers[routine.outputs()[output]][i];
                }
                results[start + i] = result;
            }
        }
        idle.add(workspace);
    }
}
