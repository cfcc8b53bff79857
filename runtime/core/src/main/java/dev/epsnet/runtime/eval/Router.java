package dev.epsnet.runtime.eval;

import dev.epsnet.api.circuit.Gate;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/** Runs a {@link Gate.Nearest}: each patch on just the points at which it is open. */
final class Router implements Routine.Instruction {
    private final Gate.Nearest gate;
    private final OptionalDouble softmaxSharpness;
    private final List<Supplier<Routine>> patches;
    private final WeightedSum[] scores;
    private final int[] arguments;
    private final int[] results;

    Router(
            Gate.Nearest gate,
            OptionalDouble softmaxSharpness,
            List<Supplier<Routine>> patches,
            int[] arguments,
            int[] results) {
        this.gate = gate;
        this.softmaxSharpness = softmaxSharpness;
        this.patches = patches;
        this.scores = gate.scores().stream()
                .map(score -> WeightedSum.of(score, argument -> arguments[argument]))
                .toArray(WeightedSum[]::new);
        this.arguments = arguments;
        this.results = results;
    }

    @Override
    public void run(double[][] registers, int count, Workspace workspace) {
        scores[0].compute(registers, workspace.best, count);
        for (int patch = 1; patch < scores.length; patch++) {
            scores[patch].compute(registers, workspace.scores, count);
            Loops.raise(workspace.best, workspace.scores, count);
        }
        for (int output = 0; output < results.length; output++) {
            Arrays.fill(
                    registers[results[output]],
                    0,
                    count,
                    softmaxSharpness.isPresent() ? 0 : gate.ranges().get(output).low());
        }
        Arrays.fill(workspace.totals, 0, count, 0);
        for (int patch = 0; patch < scores.length; patch++) {
            scores[patch].compute(registers, workspace.scores, count);
            int open = Loops.listOpen(workspace.best, workspace.scores, gate.margin(), workspace.open, count);
            int lanes = workspace.nested().lanes;
            for (int from = 0; from < open; from += lanes) {
                runPatch(patches.get(patch).get(), registers, workspace, from, Math.min(lanes, open - from));
            }
        }
    }

    private void runPatch(Routine patch, double[][] registers, Workspace workspace, int from, int count) {
        double[][] inner = workspace.nested().registers(patch.registers());
        int[] open = workspace.open;
        for (Routine.Load load : patch.loads()) {
            double[] source = registers[arguments[load.map().wire(0)]];
            double[] gathered = inner[load.register()];
            for (int i = 0; i < count; i++) {
                gathered[i] = source[open[from + i]];
            }
        }
        patch.run(inner, count, workspace.nested());
        if (softmaxSharpness.isPresent()) {
            joinBySoftmax(patch, inner, registers, workspace, from, count);
        } else {
            joinByMaximum(patch, inner, registers, workspace, from, count);
        }
    }

    /** Keeps a running weighted mean. */
    private void joinBySoftmax(
            Routine patch, double[][] inner, double[][] registers, Workspace workspace, int from, int count) {
        for (int i = 0; i < count; i++) {
            int point = workspace.open[from + i];
            double weight =
                    Math.exp(softmaxSharpness.orElseThrow() * (workspace.scores[point] - workspace.best[point]));
            workspace.totals[point] += weight;
            for (int output = 0; output < results.length; output++) {
                double[] joined = registers[results[output]];
                joined[point] += weight / workspace.totals[point] * (inner[patch.outputs()[output]][i] - joined[point]);
            }
        }
    }

    private void joinByMaximum(
            Routine patch, double[][] inner, double[][] registers, Workspace workspace, int from, int count) {
        int[] open = workspace.open;
        double perGap = 2 / gate.margin();
        for (int output = 0; output < results.length; output++) {
            double[] values = inner[patch.outputs()[output]];
            double[] joined = registers[results[output]];
            double width = gate.ranges().get(output).width();
            for (int i = 0; i < count; i++) {
                int point = open[from + i];
                double closed = (workspace.best[point] - workspace.scores[point]) * perGap - 1;
                joined[point] = Math.max(joined[point], closed > 0 ? values[i] - closed * width : values[i]);
            }
        }
    }
}
