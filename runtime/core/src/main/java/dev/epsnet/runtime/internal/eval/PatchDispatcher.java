package dev.epsnet.runtime.internal.eval;

import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.spi.Backbone;
import java.util.Collections;
import java.util.OptionalDouble;

/**
 * Runs gated patches: it finds which are open at each point, runs each on just its own points, and joins their
 * values. Patches run in the gate's order, so a point's result does not depend on the others.
 *
 * @param arguments the registers that the patches read
 * @param results the registers of the joined values
 */
record PatchDispatcher(PatchSelector selector, PatchTable patches, PatchJoin join, int[] arguments, int[] results)
        implements RegisterRoutine.Instruction {
    static PatchDispatcher of(Op.Patches op, Backbone backbone, int[] arguments, int[] results) {
        PatchTable patches = new PatchTable(op.families(), backbone);
        return op.gate().accept(new Gate.Visitor<>() {
            @Override
            public PatchDispatcher nearest(Gate.Nearest gate) {
                OptionalDouble sharpness = backbone.softmaxSharpness(op);
                return with(
                        PatchSelector.byScore(
                                gate.scores(), Collections.nCopies(gate.patches(), gate.margin()), gate.inputs()),
                        sharpness.isPresent()
                                ? new PatchJoin.SoftmaxJoin(sharpness.getAsDouble())
                                : new PatchJoin.MaximumJoin(gate));
            }

            @Override
            public PatchDispatcher support(Gate.Support gate) {
                return with(PatchSelector.byRegion(gate.regions()), new PatchJoin.SumJoin());
            }

            @Override
            public PatchDispatcher blend(Gate.Blend gate) {
                return with(
                        PatchSelector.byScore(gate.scores(), gate.reaches(), gate.inputs()), new PatchJoin.SumJoin());
            }

            private PatchDispatcher with(PatchSelector selector, PatchJoin join) {
                return new PatchDispatcher(selector, patches, join, arguments, results);
            }
        });
    }

    @Override
    public void run(double[][] registers, double[] row, int count, RegisterWorkspace workspace) {
        OpenPatches open = workspace.open;
        open.clear();
        selector.select(registers, arguments, count, workspace);
        open.sortByPatch(patches.size());
        for (int output = 0; output < results.length; output++) {
            join.start(output, registers[results[output]], count, workspace);
        }
        int most = workspace.nested().lanes;
        for (int from = 0, to; from < open.size(); from = to) {
            to = open.endOfPatch(from, most);
            runPatch(registers, from, to, workspace);
        }
    }

    private void runPatch(double[][] registers, int from, int to, RegisterWorkspace workspace) {
        OpenPatches open = workspace.open;
        PatchTable.PatchRoutine patch = patches.get(open.patch(from));
        RegisterRoutine routine = patch.routine();
        double[][] inner = workspace.nested().registers(routine.registers());
        int[] inputs = routine.inputs();
        for (int input = 0; input < inputs.length; input++) {
            if (inputs[input] >= 0) {
                double[] source = input < arguments.length ? registers[arguments[input]] : workspace.best;
                open.gather(source, from, to, inner[inputs[input]]);
            }
        }
        routine.run(inner, patch.row(), to - from, workspace.nested());
        for (int output = 0; output < results.length; output++) {
            join.add(output, inner[routine.outputs()[output]], from, to, registers[results[output]], workspace);
        }
    }
}
