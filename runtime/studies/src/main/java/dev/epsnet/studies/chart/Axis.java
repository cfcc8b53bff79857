package dev.epsnet.studies.chart;

/** An axis of a chart. */
public record Axis(String name, boolean isLogarithmic) {
    public static Axis linear(String name) {
        return new Axis(name, false);
    }

    public static Axis logarithmic(String name) {
        return new Axis(name, true);
    }

    /** Whether the value has a place on it. */
    public boolean shows(double value) {
        return Double.isFinite(value) && (value > 0 || !isLogarithmic);
    }
}
