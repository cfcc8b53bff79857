package dev.epsnet.runtime.eval;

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
record Dispatcher(Selector selector, PatchTable patches, Join join, int[] arguments, int[] results)
        implements Routine.Instruction {
    static Dispatcher of(Op.Patches op, Backbone backbone, int[] arguments, int[] results) {
        PatchTable patches = new PatchTable(op.families(), backbone);
        return op.gate().accept(new Gate.Visitor<>() {
            @Override
            public Dispatcher nearest(Gate.Nearest gate) {
                OptionalDouble sharpness = backbone.softmaxSharpness(op);
                return with(
                        Selector.byScore(
                                gate.scores(), Collections.nCopies(gate.patches(), gate.margin()), gate.inputs()),
                        sharpness.isPresent() ? new Join.Softmax(sharpness.getAsDouble()) : new Join.Maximum(gate));
            }

            @Override
            public Dispatcher support(Gate.Support gate) {
                return with(Selector.byRegion(gate.regions()), new Join.Sum());
            }

            @Override
            public Dispatcher blend(Gate.Blend gate) {
                return with(Selector.byScore(gate.scores(), gate.reaches(), gate.inputs()), new Join.Sum());
            }

            private Dispatcher with(Selector selector, Join join) {
                return new Dispatcher(selector, patches, join, arguments, results);
            }
        });
    }

    @Override
    public void run(double[][] registers, double[] row, int count, Workspace workspace) {
        Visits visits = workspace.visits;
        visits.clear();
        selector.select(registers, arguments, count, workspace);
        visits.sortByPatch(patches.size());
        for (int output = 0; output < results.length; output++) {
            join.start(output, registers[results[output]], count, workspace);
        }
        int most = workspace.nested().lanes;
        for (int from = 0, to; from < visits.size(); from = to) {
            to = visits.endOfPatch(from, most);
            runPatch(registers, from, to, workspace);
        }
    }

    private void runPatch(double[][] registers, int from, int to, Workspace workspace) {
        Visits visits = workspace.visits;
        PatchTable.Patch patch = patches.get(visits.patch(from));
        Routine routine = patch.routine();
        double[][] inner = workspace.nested().registers(routine.registers());
        int[] inputs = routine.inputs();
        for (int input = 0; input < inputs.length; input++) {
            if (inputs[input] >= 0) {
                double[] source = input < arguments.length ? registers[arguments[input]] : workspace.best;
                visits.gather(source, from, to, inner[inputs[input]]);
            }
        }
        routine.run(inner, patch.row(), to - from, workspace.nested());
        for (int output = 0; output < results.length; output++) {
            join.add(output, inner[routine.outputs()[output]], from, to, registers[results[output]], workspace);
        }
    }
}
