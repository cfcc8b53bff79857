package dev.epsnet.runtime.internal.eval;

import com.google.common.base.Suppliers;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.spi.Backbone;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** A gate's patches by number. A family is assembled when it first opens, so a few points cost little in any model. */
final class PatchTable {
    private final List<Family> families;
    private final List<Supplier<RegisterRoutine>> routines;

    /** The number of each family's first patch, and then the number of all patches. */
    private final int[] firstPatches;

    record PatchRoutine(RegisterRoutine routine, double[] row) {}

    PatchTable(List<Family> families, Backbone backbone) {
        this.families = families;
        this.routines = families.stream()
                .<Supplier<RegisterRoutine>>map(
                        family -> Suppliers.memoize(() -> RoutineAssembler.forPatches(family, backbone)))
                .toList();
        this.firstPatches = new int[families.size() + 1];
        for (int family = 0; family < families.size(); family++) {
            firstPatches[family + 1] =
                    firstPatches[family] + families.get(family).size();
        }
    }

    int size() {
        return firstPatches[families.size()];
    }

    PatchRoutine get(int number) {
        int found = Arrays.binarySearch(firstPatches, number);
        int family = found >= 0 ? found : -found - 2;
        return new PatchRoutine(routines.get(family).get(), families.get(family).row(number - firstPatches[family]));
    }
}
