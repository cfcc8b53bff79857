package dev.epsnet.runtime.internal.compile;

/** How many points a literal network is run on: as many as that many multiplications allow, within two limits. */
record PointBudget(long multiplications, int least, int most) {
    int points(long multiplicationsEach) {
        return (int) Math.max(least, Math.min(most, multiplications / multiplicationsEach));
    }
}
