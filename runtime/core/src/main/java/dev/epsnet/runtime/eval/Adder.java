package dev.epsnet.runtime.eval;

import com.google.common.base.Suppliers;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * Runs a {@link Gate.Support}. Each lane is one point in one open patch, with that patch's row beside it, so a family
 * of a million patches runs on long arrays just as a single patch does.
 */
final class Adder implements Routine.Instruction {
    private final RegionIndex index;
    private final List<Family> families;
    private final List<Supplier<Routine>> routines;

    /** The number of each family's first patch, and then the number of all patches. */
    private final int[] firstPatches;

    private final int[] arguments;
    private final int[] results;

    Adder(
            RegionIndex index,
            List<Family> families,
            Function<Family, Routine> assembler,
            int[] arguments,
            int[] results) {
        this.index = index;
        this.families = families;
        this.routines = families.stream()
                .<Supplier<Routine>>map(family -> Suppliers.memoize(() -> assembler.apply(family)))
                .toList();
        this.firstPatches = new int[families.size() + 1];
        Arrays.setAll(
                firstPatches,
                family -> family == 0
                        ? 0
                        : firstPatches[family - 1] + families.get(family - 1).size());
        this.arguments = arguments;
        this.results = results;
    }

    @Override
    public void run(double[][] registers, int count, Workspace workspace) {
        for (int result : results) {
            Arrays.fill(registers[result], 0, count, 0);
        }
        long[] visits = visits(registers, count);
        if (families.size() > 1) {
            Arrays.sort(visits);
        }
        Workspace inner = workspace.nested();
        for (int from = 0, to = 0, family = 0; from < visits.length; from = to) {
            while (patch(visits[from]) >= firstPatches[family + 1]) {
                family++;
            }
            while (to < visits.length && to - from < inner.lanes && patch(visits[to]) < firstPatches[family + 1]) {
                to++;
            }
            add(family, Arrays.copyOfRange(visits, from, to), registers, inner);
        }
    }

    /** Each open patch of each point: the patch in the high half, and the point in the low. */
    private long[] visits(double[][] registers, int count) {
        LongStream.Builder visits = LongStream.builder();
        double[] point = new double[arguments.length];
        for (int lane = 0; lane < count; lane++) {
            for (int argument = 0; argument < point.length; argument++) {
                point[argument] = registers[arguments[argument]][lane];
            }
            long low = lane;
            index.forEachHolding(point, patch -> visits.add((long) patch << Integer.SIZE | low));
        }
        return visits.build().toArray();
    }

    private static int patch(long visit) {
        return (int) (visit >>> Integer.SIZE);
    }

    private void add(int family, long[] visits, double[][] registers, Workspace inner) {
        Routine routine = routines.get(family).get();
        double[][] lanes = inner.registers(routine.registers());
        for (int lane = 0; lane < visits.length; lane++) {
            double[] row = families.get(family).row(patch(visits[lane]) - firstPatches[family]);
            for (int place = 0; place < row.length; place++) {
                lanes[place][lane] = row[place];
            }
        }
        for (Routine.Load load : routine.loads()) {
            double[] source = registers[arguments[load.map().wire(0)]];
            double[] gathered = lanes[load.register()];
            for (int lane = 0; lane < visits.length; lane++) {
                gathered[lane] = source[(int) visits[lane]];
            }
        }
        routine.run(lanes, visits.length, inner);
        for (int output = 0; output < results.length; output++) {
            double[] values = lanes[routine.outputs()[output]];
            double[] sums = registers[results[output]];
            for (int lane = 0; lane < visits.length; lane++) {
                sums[(int) visits[lane]] += values[lane];
            }
        }
    }
}
