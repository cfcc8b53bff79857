package dev.epsnet.runtime.eval;

import com.google.common.primitives.Doubles;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.Distances;
import dev.epsnet.manifolds.cloud.Matrices;
import dev.epsnet.manifolds.cloud.Overlaps;
import java.util.Arrays;
import java.util.List;

/**
 * Runs a {@link Gate.Blend}. Its patches have long rows and many points each, so the lanes are filled patch by patch,
 * and each run of lanes shares one row.
 */
final class Blender implements Routine.Instruction {
    private final Overlaps overlaps;
    private final List<Family> families;
    private final List<Routine> routines;
    private final int[] arguments;
    private final int[] results;

    /** How many of the arguments the scores read. */
    private final int scored;

    /** The routines are the families', as {@link Assembler#forRuns} makes them. */
    Blender(Gate.Blend gate, List<Family> families, List<Routine> routines, int[] arguments, int[] results) {
        this.scored = Math.max(1, gate.inputs());
        // The highest score is the least distance to half its weights, if its bias stands in for their squared length.
        double[][] centres = new double[gate.patches()][scored];
        for (int patch = 0; patch < centres.length; patch++) {
            Affine score = gate.scores().get(patch);
            for (int term = 0; term < score.size(); term++) {
                centres[patch][score.wire(term)] += score.weight(term) / 2;
            }
        }
        this.overlaps = new Overlaps(
                new Distances(
                        centres,
                        gate.scores().stream()
                                .mapToDouble(score -> -score.bias())
                                .toArray()),
                Doubles.toArray(gate.reaches()));
        this.families = families;
        this.routines = routines;
        this.arguments = arguments;
        this.results = results;
    }

    @Override
    public void run(double[][] registers, int count, Workspace workspace) {
        double[][] points = Matrices.transposed(Arrays.stream(arguments, 0, scored)
                .mapToObj(register -> Arrays.copyOf(registers[register], count))
                .toArray(double[][]::new));
        Overlaps.Membership members = overlaps.of(points, Workers.SERIAL);
        Arrays.setAll(workspace.best, point -> point < count ? -members.least(point) : 0);
        for (int result : results) {
            Arrays.fill(registers[result], 0, count, 0);
        }
        Workspace inner = workspace.nested();
        int cell = 0;
        for (int family = 0; family < families.size(); family++) {
            for (int patch = 0; patch < families.get(family).size(); patch++, cell++) {
                if (members.count(cell) > 0) {
                    double[] row = families.get(family).row(patch);
                    int[] held = members.points(cell);
                    for (int from = 0; from < held.length; ) {
                        from += inner.runs.add(row, held, from);
                        if (inner.runs.isFull()) {
                            flush(routines.get(family), registers, workspace);
                        }
                    }
                }
            }
            flush(routines.get(family), registers, workspace);
        }
    }

    private void flush(Routine routine, double[][] registers, Workspace workspace) {
        Workspace inner = workspace.nested();
        int count = inner.runs.lanes();
        int[] points = inner.runs.points;
        double[][] lanes = inner.registers(routine.registers());
        for (Routine.Load load : routine.loads()) {
            int input = load.map().wire(0);
            double[] source = input < arguments.length ? registers[arguments[input]] : workspace.best;
            double[] gathered = lanes[load.register()];
            for (int lane = 0; lane < count; lane++) {
                gathered[lane] = source[points[lane]];
            }
        }
        routine.run(lanes, count, inner);
        for (int output = 0; output < results.length; output++) {
            double[] values = lanes[routine.outputs()[output]];
            double[] sums = registers[results[output]];
            for (int lane = 0; lane < count; lane++) {
                sums[points[lane]] += values[lane];
            }
        }
        inner.runs.clear();
    }
}
