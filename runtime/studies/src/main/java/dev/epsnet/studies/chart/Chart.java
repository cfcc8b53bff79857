package dev.epsnet.studies.chart;

import java.util.List;

/** Numbers to look at. */
public sealed interface Chart {
    String title();

    /** Series on shared axes. */
    record Curves(String title, Axis x, Axis y, List<Series> series) implements Chart {
        public Curves {
            series = List.copyOf(series);
        }
    }

    /** A value for each cell of a regular grid, given as three lists of one length. Cells may be left out. */
    record HeatMap(String title, Axis x, Axis y, double[] xs, double[] ys, double[] values, Shading shading)
            implements Chart {}

    /** What the values of a heat map are. */
    enum Shading {
        AMOUNT,
        /** Amounts on both sides of zero. */
        SIGNED,
        /** Whole numbers that only tell areas apart. */
        LABEL
    }

    /** An amount for each name. */
    record Bars(String title, String unit, List<String> names, double[] amounts) implements Chart {
        public Bars {
            names = List.copyOf(names);
        }
    }
}
