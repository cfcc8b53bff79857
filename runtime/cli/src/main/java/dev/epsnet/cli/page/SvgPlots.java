package dev.epsnet.cli.page;

import dev.epsnet.api.error.Wording;
import dev.epsnet.studies.chart.Axis;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Series;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.jetbrains.letsPlot.commons.geometry.DoubleVector;
import org.jetbrains.letsPlot.core.util.PlotSvgExportCommon;

/** Draws charts as SVG, by describing them to Lets-Plot. No other class names that library, so only pages load it. */
final class SvgPlots {
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6a3d9a", "#8c510a");
    private static final List<String> GUIDE_COLOURS = List.of("#222222", "#999999");
    /** Multiples of this fall far apart in the unit interval, so areas with near numbers get unlike colours. */
    private static final double GOLDEN = 0.6180339887498949;

    private static final DoubleVector SMALL = new DoubleVector(396, 310);
    private static final DoubleVector SQUARE = new DoubleVector(326, 310);
    private static final DoubleVector LARGE = new DoubleVector(590, 400);

    /** Where the figures beside bars end, the longest bar ending at 1. */
    private static final double FIGURES_END = 1.25;

    private static final String NOTHING = "<p>There is nothing to draw.</p>";

    private SvgPlots() {}

    static String svg(Chart chart) {
        if (chart instanceof Chart.HeatMap map) {
            return heatMap(map);
        }
        return chart instanceof Chart.Bars bars ? bars(bars) : curves((Chart.Curves) chart);
    }

    private static String curves(Chart.Curves chart) {
        List<Series> shown = chart.series().stream()
                .map(series -> visible(series, chart))
                .filter(series -> series.xs().length > 0)
                .toList();
        if (shown.isEmpty()) {
            return NOTHING;
        }
        AxisScale across =
                new AxisScale(chart.x(), shown.stream().flatMapToDouble(series -> Arrays.stream(series.xs())));
        // Measured amounts are shown from zero, so that a small difference looks small.
        DoubleStream floor = shown.stream()
                .filter(series -> series.style() == Series.Style.MARKS)
                .mapToDouble(series -> 0);
        AxisScale up = new AxisScale(
                chart.y(),
                DoubleStream.concat(floor, shown.stream().flatMapToDouble(series -> Arrays.stream(series.ys()))));
        List<Object> layers = new ArrayList<>();
        List<String> colours = new ArrayList<>();
        int guides = 0;
        for (Series series : shown) {
            Map<String, Object> data = map(
                    "x", across.places(Arrays.stream(series.xs())),
                    "y", up.places(Arrays.stream(series.ys())),
                    "series", Collections.nCopies(series.xs().length, series.name()));
            for (Map<String, Object> layer : geometry(series.style())) {
                layer.put("data", data);
                layer.put("mapping", map("x", "x", "y", "y", "color", "series"));
                layers.add(layer);
            }
            colours.add(
                    series.style() == Series.Style.GUIDE
                            ? GUIDE_COLOURS.get(guides++ % GUIDE_COLOURS.size())
                            : COLOURS.get((colours.size() - guides) % COLOURS.size()));
        }
        Map<String, Object> legend = map("aesthetic", "color", "name", "", "values", colours);
        legend.put("limits", shown.stream().map(Series::name).toList());
        legend.put("guide", shown.size() > 1 ? map("name", "legend", "ncol", 2.0) : "none");
        return drawn(
                layers,
                List.of(across.scale("x"), up.scale("y"), legend),
                "bottom",
                chart.x().isLogarithmic() ? LARGE : SMALL);
    }

    private static Series visible(Series series, Chart.Curves chart) {
        int[] points = IntStream.range(0, series.xs().length)
                .filter(i -> chart.x().shows(series.xs()[i]) && chart.y().shows(series.ys()[i]))
                .toArray();
        return new Series(
                series.name(),
                series.style(),
                Arrays.stream(points).mapToDouble(i -> series.xs()[i]).toArray(),
                Arrays.stream(points).mapToDouble(i -> series.ys()[i]).toArray());
    }

    private static List<Map<String, Object>> geometry(Series.Style style) {
        return switch (style) {
            case MARKS ->
                List.of(map("geom", "path", "size", 0.7), map("geom", "point", "size", 2.2, "show_legend", false));
            case LINE -> List.of(map("geom", "path", "size", 0.6));
            case CLOUD -> List.of(map("geom", "point", "size", 1.3, "alpha", 0.45));
            case GUIDE -> List.of(map("geom", "path", "size", 0.7, "linetype", "dashed"));
        };
    }

    private static String heatMap(Chart.HeatMap chart) {
        boolean hasKey = chart.shading() != Chart.Shading.LABEL;
        double[] values = Arrays.stream(chart.values())
                .map(value -> hasKey ? value : value * GOLDEN % 1)
                .toArray();
        DoubleStream mirrored = chart.shading() == Chart.Shading.SIGNED
                ? Arrays.stream(values).map(value -> -value)
                : DoubleStream.empty();
        AxisScale shades = new AxisScale(Axis.linear(""), DoubleStream.concat(Arrays.stream(values), mirrored));
        AxisScale across = new AxisScale(chart.x(), Arrays.stream(chart.xs()));
        AxisScale up = new AxisScale(chart.y(), Arrays.stream(chart.ys()));
        Map<String, Object> data = map(
                "x", across.places(Arrays.stream(chart.xs())),
                "y", up.places(Arrays.stream(chart.ys())),
                "value", shades.places(Arrays.stream(values)));
        Map<String, Object> layer = map("geom", "raster", "sampling", "none", "data", data);
        layer.put("mapping", map("x", "x", "y", "y", "fill", "value"));
        Map<String, Object> fill = shades.scale("fill");
        fill.put("scale_mapper_kind", "color_gradientn");
        fill.put("colors", palette(chart.shading()));
        // Unseen points make the colours span the whole scale, since fixed limits fail on a constant.
        Map<String, Object> ends = map("geom", "point", "alpha", 0.0, "size", 0.0, "x", 0.5, "y", 0.5);
        ends.put("data", map("value", List.of(0.0, 1.0)));
        ends.put("mapping", map("fill", "value"));
        ends.put("show_legend", false);
        return drawn(
                List.of(layer, ends),
                List.of(across.scale("x"), up.scale("y"), fill),
                hasKey ? "right" : "none",
                hasKey ? SMALL : SQUARE);
    }

    private static List<String> palette(Chart.Shading shading) {
        return switch (shading) {
            case AMOUNT -> List.of("#440154", "#3b528b", "#21918c", "#5ec962", "#fde725");
            case SIGNED -> List.of("#2166ac", "#f7f7f7", "#b2182b");
            case LABEL -> List.of("#4e79a7", "#8cd17d", "#f1ce63", "#e15759", "#b07aa1", "#a0cbe8", "#499894");
        };
    }

    private static String bars(Chart.Bars chart) {
        AxisScale amounts = new AxisScale(
                Axis.linear(chart.unit()), DoubleStream.concat(DoubleStream.of(0), Arrays.stream(chart.amounts())));
        if (Arrays.stream(chart.amounts()).allMatch(amount -> amount == 0)) {
            return NOTHING;
        }
        Map<String, Object> layer = map("geom", "bar", "stat", "identity", "orientation", "y", "width", 0.7);
        layer.put("fill", COLOURS.get(0));
        layer.put("data", map("name", chart.names(), "amount", amounts.places(Arrays.stream(chart.amounts()))));
        layer.put("mapping", map("y", "name", "x", "amount"));
        Map<String, Object> figures = map("geom", "text", "x", FIGURES_END, "hjust", 1.0, "size", 6.5);
        figures.put(
                "data",
                map(
                        "name",
                        chart.names(),
                        "figure",
                        Arrays.stream(chart.amounts()).mapToObj(SvgPlots::label).toList()));
        figures.put("mapping", map("y", "name", "label", "figure"));
        return drawn(
                List.of(layer, figures),
                List.of(amounts.scale("x"), map("aesthetic", "y", "name", "", "discrete", true, "reverse", true)),
                "none",
                new DoubleVector(LARGE.getX(), SMALL.getY()));
    }

    /** A whole number in full, and any other to three digits. */
    private static String label(double value) {
        return value == (int) value ? Wording.count((int) value) : Wording.number(value, 3);
    }

    private static String drawn(List<Object> layers, List<Object> scales, String legend, DoubleVector size) {
        Map<String, Object> plot = map("kind", "plot", "layers", layers, "scales", scales);
        plot.put("coord", map("name", "cartesian"));
        plot.put("theme", map("name", "light", "legend_position", legend, "panel_grid_minor", "blank"));
        return PlotSvgExportCommon.INSTANCE.buildSvgImageFromRawSpecs(plot, size, SvgPlots::png, true);
    }

    private static String png(int width, int height, int[] pixels) {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, width, height, pixels, 0, width);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", bytes);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return "data:image/png;base64," + Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    /** A map of keys and values in turn, which Lets-Plot may change. */
    static Map<String, Object> map(Object... entries) {
        Map<String, Object> map = new HashMap<>();
        for (int i = 0; i < entries.length; i += 2) {
            map.put((String) entries[i], entries[i + 1]);
        }
        return map;
    }
}
