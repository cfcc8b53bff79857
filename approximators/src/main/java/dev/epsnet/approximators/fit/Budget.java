package dev.epsnet.approximators.fit;

/**
 * How large one target's model may be, and what a cover takes of that.
 *
 * @param amount of stored numbers, or of weights if it {@code countsWeights}
 * @param rank the number of the metric's coordinates
 */
record Budget(double amount, boolean countsWeights, int rank) {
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
    Shape allowed(Shape wanted, int rows) {
        Shape shape = wanted;
        while (shape.products() > 0 && perChart(shape) > amount) {
            shape = shape.withProducts(shape.products() * 3 / 4);
        }
        // Half of the stored numbers are left for other covers. Weights are dearer, and are best spent on one.
        double spare = countsWeights ? amount - PER_DIVISION : amount / 2;
        return shape.withAtMost(Math.min(MAX_CHARTS, (long) (spare / perChart(shape))), rows);
    }

    /** The part of the budget that an allowed shape takes. */
    double cost(Shape shape, int rows) {
        int charts = shape.charts(rows);
        return Math.min(1, (charts * perChart(shape) + (countsWeights && charts > 1 ? PER_DIVISION : 0)) / amount);
    }

    private double perChart(Shape shape) {
        int curved = Math.min(Math.min(rank, Monomials.MAX_COORDINATES), (int) (2 * Math.sqrt(shape.products())));
        return countsWeights
                ? (curved + 4.0) * rank + PER_COORDINATE * curved + PER_PRODUCT * shape.products() + PER_CHART
                : (curved + 2.0) * (rank + 3) + 1.5 * shape.products();
    }
}
