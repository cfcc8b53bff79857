package dev.epsnet.fit;

/** Which fold holds out which group, once the groups have been put in a random order. No group is held out twice. */
public final class FoldAssignment {
    /** A large table can spare one row in {@link #ROWS_PER_SPARE}, up to about this many. */
    public static final int MOST_SPARED = 5000;

    private static final int ROWS_PER_SPARE = 40;

    /** A fold holds out at most one group in this many. */
    private static final int PARTS = 6;

    /** Folds are added until about this many rows and groups have been held out, or all have. */
    private static final int ENOUGH_ROWS = 2000;

    private static final int ENOUGH_GROUPS = 40;

    private final double perFold;
    private final int folds;

    /** For that many rows, in at least two groups. */
    public FoldAssignment(int rows, int groups) {
        double wantedRows = Math.max(ENOUGH_ROWS, Math.min(MOST_SPARED, rows / ROWS_PER_SPARE));
        double wanted = Math.max(ENOUGH_GROUPS, wantedRows * groups / rows);
        perFold = Math.max(1, Math.min(wanted, (double) groups / PARTS));
        folds = (int) Math.round(Math.min(wanted, groups) / perFold);
    }

    public int folds() {
        return folds;
    }

    /** The fold of the group that has that place in the order. If there is no such fold, it is never held out. */
    public int fold(int turn) {
        return (int) (turn / perFold);
    }

    /** No group from this place on is held out. */
    public int turns() {
        return (int) (folds * perFold) + 1;
    }
}
