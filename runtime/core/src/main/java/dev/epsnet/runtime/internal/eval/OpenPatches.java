package dev.epsnet.runtime.internal.eval;

import java.util.Arrays;

/** A list of open patches: for each, the lane at which it is open and how far its score is below the best there. */
final class OpenPatches {
    /** Counting beats comparing unless there are this many times more patches than visits. */
    private static final int PATCHES_PER_COUNTED_VISIT = 8;

    /** Each has the patch in its high half, and in its low half the visit's place in the other two arrays. */
    private long[] keys = new long[0];

    private int[] lanes = new int[0];
    private double[] gaps = new double[0];
    private long[] spareKeys = new long[0];
    private int[] sortedLanes = new int[0];
    private int[] starts = new int[0];
    private int size;

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    void add(int patch, int lane, double gap) {
        reserve(1);
        keys[size] = key(patch, size);
        lanes[size] = lane;
        gaps[size++] = gap;
    }

    /** Adds the patch at those of some lanes where its gap is under the reach. Their numbers are raised by the offset. */
    void addWithin(int patch, double reach, double[] best, double[] scores, int[] tried, int count, int offset) {
        reserve(count);
        int end = size;
        for (int i = 0; i < count; i++) {
            int lane = tried[i];
            lanes[end] = lane;
            end += VectorLoops.isWithin(best[lane] - scores[lane], reach);
        }
        for (int visit = size; visit < end; visit++) {
            int lane = lanes[visit];
            keys[visit] = key(patch, visit);
            lanes[visit] = offset + lane;
            gaps[visit] = best[lane] - scores[lane];
        }
        size = end;
    }

    private static long key(int patch, int place) {
        return (long) patch << Integer.SIZE | place;
    }

    private void reserve(int more) {
        if (size + more > keys.length) {
            int capacity = 2 * (size + more);
            keys = Arrays.copyOf(keys, capacity);
            lanes = Arrays.copyOf(lanes, capacity);
            gaps = Arrays.copyOf(gaps, capacity);
            spareKeys = new long[capacity];
            sortedLanes = new int[capacity];
        }
    }

    /** Must come between adding visits and reading them. */
    void sortByPatch(int patches) {
        if (patches / PATCHES_PER_COUNTED_VISIT >= size) {
            Arrays.sort(keys, 0, size);
        } else {
            sortByCounting(patches);
        }
        for (int visit = 0; visit < size; visit++) {
            sortedLanes[visit] = lanes[(int) keys[visit]];
        }
    }

    private void sortByCounting(int patches) {
        if (starts.length <= patches) {
            starts = new int[patches + 1];
        }
        Arrays.fill(starts, 0, patches + 1, 0);
        for (int visit = 0; visit < size; visit++) {
            starts[patch(visit) + 1]++;
        }
        for (int patch = 1; patch < patches; patch++) {
            starts[patch] += starts[patch - 1];
        }
        long[] sorted = spareKeys;
        for (int visit = 0; visit < size; visit++) {
            sorted[starts[patch(visit)]++] = keys[visit];
        }
        spareKeys = keys;
        keys = sorted;
    }

    /** Where the sorted visits to this one's patch end, or where {@code most} of them do. */
    int endOfPatch(int visit, int most) {
        int limit = Math.min(size, visit + most);
        int end = visit + 1;
        while (end < limit && patch(end) == patch(visit)) {
            end++;
        }
        return end;
    }

    int patch(int visit) {
        return (int) (keys[visit] >>> Integer.SIZE);
    }

    int lane(int visit) {
        return sortedLanes[visit];
    }

    double gap(int visit) {
        return gaps[(int) keys[visit]];
    }

    /** Copies the values at the lanes of some visits to the start of another array. */
    void gather(double[] values, int from, int to, double[] gathered) {
        for (int visit = from; visit < to; visit++) {
            gathered[visit - from] = values[lane(visit)];
        }
    }
}
