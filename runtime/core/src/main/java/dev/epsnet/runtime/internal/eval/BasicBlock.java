package dev.epsnet.runtime.internal.eval;

import com.google.common.base.Suppliers;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/**
 * Steps with no gate between them. On many points each step is a vector loop. On a few, starting the loops costs more
 * than the arithmetic, so steps that often get few are compiled, and run a point at a time.
 */
final class BasicBlock implements RegisterRoutine.Instruction {
    /** From this many points on, loops are quicker than compiled code. */
    private static final int MANY_POINTS = 20;

    /** Compiling costs about as much as this many runs. */
    private static final int RUNS_BEFORE_COMPILING = 500;

    /** Longer code would no longer fit in the processor's caches, nor in time in the JVM's. */
    private static final int MAX_COMPILED_STEPS = 10_000;

    private final RegisterStep[] steps;
    private final Supplier<StepCompiler.CompiledSteps[]> compiled;

    /** Threads may lose each other's counts, which only delays compiling. */
    private int shortRuns;

    /** Of the registers that the steps set, only {@code results} may be read afterwards. */
    BasicBlock(List<RegisterStep> steps, BitSet results) {
        this.steps = steps.toArray(RegisterStep[]::new);
        this.compiled = Suppliers.memoize(() -> StepCompiler.compile(List.of(this.steps), results));
    }

    @Override
    public void run(double[][] registers, double[] row, int count, RegisterWorkspace workspace) {
        if (steps.length > MAX_COMPILED_STEPS) {
            loop(registers, row, count);
        } else if (count < MANY_POINTS && isWorthCompiling()) {
            for (StepCompiler.CompiledSteps part : compiled.get()) {
                for (int lane = 0; lane < count; lane++) {
                    part.run(registers, row, lane);
                }
            }
        } else {
            // Nothing reads the extra lanes.
            loop(registers, row, Math.max(count, Math.min(VectorLoops.SHORTEST, workspace.lanes)));
        }
    }

    private void loop(double[][] registers, double[] row, int lanes) {
        for (RegisterStep step : steps) {
            step.run(registers, row, lanes);
        }
    }

    private boolean isWorthCompiling() {
        return shortRuns >= RUNS_BEFORE_COMPILING || ++shortRuns >= RUNS_BEFORE_COMPILING;
    }
}
