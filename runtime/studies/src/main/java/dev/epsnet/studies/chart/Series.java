package dev.epsnet.studies.chart;

/** Points that belong together. */
public record Series(String name, Style style, double[] xs, double[] ys) {
    /** What the points are. */
    public enum Style {
        /** A few measurements, in order. */
        MARKS,
        /** So many, in order, that they form a line. */
        LINE,
        /** Many, in no order. */
        CLOUD,
        /** A bound or a prediction, and no measurement. */
        GUIDE
    }

    /** A level guide between two places. */
    public static Series level(String name, double from, double to, double height) {
        return new Series(name, Style.GUIDE, new double[] {from, to}, new double[] {height, height});
    }
}
