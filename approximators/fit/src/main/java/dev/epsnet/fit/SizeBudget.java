package dev.epsnet.fit;

/**
 * How large one target's model may be, and what a cover takes of that.
 *
 * @param amount of stored numbers, or of weights if it {@code countsWeights}
 * @param rank the number of the metric's coordinates
 */
record SizeBudget(double amount, boolean countsWeights, int rank) {
    /** The stored numbers of all targets together, which take 64 MB. */
    static final double NUMBERS = 8e6;

    /** Every point is compared with every centre, so more would make a large table slow. */
    private static final int MAX_CHARTS = 5000;

    /** Rough weights of a deep ReLU network: for a product with its share of the sawtooths, and for the rest. */
    private static final double PER_PRODUCT = 50;

    private static final double PER_COORDINATE = 60;
    private static final double PER_CHART = 500;
    private static final double PER_DIVISION = 3000;

    /** The most coordinates that leave most of the amount for the charts. */
    static int maxRank(double amount, int inputs) {
        return (int) Math.max(1, Math.min(Integer.MAX_VALUE, amount / 3 / inputs));
    }

    /** The shape, with fewer and larger charts if need be, and if even one is too much with fewer products. */
    CoverSettings allowed(CoverSettings wanted, int rows) {
        CoverSettings settings = wanted;
        while (settings.products() > 0 && perChart(settings) > amount) {
            settings = settings.withProducts(settings.products() * 3 / 4);
        }
        // Half of the stored numbers are left for other covers. Weights are dearer, and are best spent on one.
        double spare = countsWeights ? amount - PER_DIVISION : amount / 2;
        return settings.withAtMost(Math.min(MAX_CHARTS, (long) (spare / perChart(settings))), rows);
    }

    /** The part of the budget that an allowed shape takes. */
    double cost(CoverSettings settings, int rows) {
        int charts = settings.charts(rows);
        return Math.min(1, (charts * perChart(settings) + (countsWeights && charts > 1 ? PER_DIVISION : 0)) / amount);
    }

    private double perChart(CoverSettings settings) {
        int curved =
                Math.min(Math.min(rank, ChartMonomials.MAX_COORDINATES), (int) (2 * Math.sqrt(settings.products())));
        return countsWeights
                ? (curved + 4.0) * rank + PER_COORDINATE * curved + PER_PRODUCT * settings.products() + PER_CHART
                : (curved + 2.0) * (rank + 3) + 1.5 * settings.products();
    }
}
