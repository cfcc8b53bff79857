package dev.epsnet.studies.report;

import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.studies.chart.Axis;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Sites of a manifold, laid out along a line or on a flat grid.
 *
 * @param remark tells it from the manifold's other views; it is empty if there are none
 * @param y the second axis, unless it is a line
 */
record ManifoldView(String remark, Axis x, Optional<Axis> y, List<PlottedSite> spots) {
    private static final int CURVE_POINTS = 2_000;
    private static final int PIXELS = 128;
    private static final int SLICED_AXES = 3;
    private static final int SWING_POINTS = 32;
    /** Samples along a piece's side for each pixel across the picture: enough for a piece that spans all of it. */
    private static final int SAMPLES_PER_PIXEL = 2;

    /** A site and its place in the picture. */
    record PlottedSite(Site site, double x, double y) {}

    /**
     * The views that suit the manifold. The parameters of one in several pieces mean little, so it is shown in its
     * coordinates if they are few.
     *
     * @param function decides along which parameters a manifold of many dimensions is sliced
     */
    static List<ManifoldView> of(ManifoldDomain domain, ToDoubleFunction<Site> function) {
        return ofWholePieces(domain, function).stream()
                .map(view -> new ManifoldView(
                        view.remark,
                        view.x,
                        view.y,
                        view.spots.stream()
                                .filter(spot -> domain.contains(spot.site()))
                                .toList()))
                .filter(view -> !view.spots.isEmpty())
                .toList();
    }

    private static List<ManifoldView> ofWholePieces(ManifoldDomain domain, ToDoubleFunction<Site> function) {
        List<ParameterCell> pieces = domain.cells();
        int dimension = domain.dimension();
        if (pieces.size() > 1
                && dimension <= 2
                && domain.manifold().coordinates().size() == dimension + 1) {
            return dimension == 1 ? List.of(around(domain)) : List.of(seen(domain, 1), seen(domain, -1));
        }
        String remark = pieces.size() > 1 ? "piece 1 of " + pieces.size() : "";
        if (dimension == 1) {
            List<PlottedSite> spots = along(pieces.get(0), 0, CURVE_POINTS).stream()
                    .map(site -> new PlottedSite(site, site.parameters()[0], 0))
                    .toList();
            return List.of(new ManifoldView(remark, axis(domain, 0), Optional.empty(), spots));
        }
        double[] swings = IntStream.range(0, dimension)
                .mapToDouble(axis -> swing(
                        along(section(domain, axis, axis), axis, SWING_POINTS).stream()
                                .filter(domain::contains)
                                .toList(),
                        function))
                .toArray();
        List<Integer> axes = IntStream.range(0, dimension)
                .boxed()
                .sorted(Comparator.comparingDouble(axis -> -swings[axis]))
                .limit(SLICED_AXES)
                .sorted()
                .toList();
        List<ManifoldView> slices = new ArrayList<>();
        for (int first = 0; first < axes.size(); first++) {
            for (int second = first + 1; second < axes.size(); second++) {
                slices.add(slice(domain, remark, axes.get(first), axes.get(second)));
            }
        }
        return slices;
    }

    private static double swing(List<Site> sites, ToDoubleFunction<Site> function) {
        var values = sites.stream().mapToDouble(function).summaryStatistics();
        return values.getMax() - values.getMin();
    }

    /** The first piece, with all parameters but those two held at a site that its constraints allow. */
    private static ParameterCell section(ManifoldDomain domain, int first, int second) {
        List<Interval> box = domain.piece(0).box();
        return domain.manifold().isConstrained()
                ? new ParameterCell(0, ParameterCell.of(domain.centralSite()).box())
                        .with(first, box.get(first))
                        .with(second, box.get(second))
                : new ParameterCell(0, box);
    }

    /** Sites on the line through the cell's middle. */
    private static List<Site> along(ParameterCell cell, int axis, int count) {
        return IntStream.range(0, count)
                .mapToObj(step -> {
                    double[] fractions = middle(cell);
                    fractions[axis] = step / (count - 1.0);
                    return cell.at(fractions);
                })
                .toList();
    }

    private static double[] middle(ParameterCell cell) {
        double[] fractions = new double[cell.box().size()];
        Arrays.fill(fractions, 0.5);
        return fractions;
    }

    /** Sites at the middles of a grid's squares, in the plane of two axes through the cell's middle. */
    private static List<Site> across(ParameterCell cell, int first, int second, int side) {
        return IntStream.range(0, side * side)
                .mapToObj(square -> {
                    int row = square / side;
                    double[] fractions = middle(cell);
                    fractions[first] = (square % side + 0.5) / side;
                    fractions[second] = (row + 0.5) / side;
                    return cell.at(fractions);
                })
                .toList();
    }

    private static ManifoldView slice(ManifoldDomain domain, String remark, int first, int second) {
        ParameterCell section = section(domain, first, second);
        List<PlottedSite> spots = across(section, first, second, PIXELS).stream()
                .map(site -> new PlottedSite(site, site.parameters()[first], site.parameters()[second]))
                .toList();
        String held = "";
        if (domain.dimension() == 3 && remark.isEmpty()) {
            int third = 3 - first - second;
            held = domain.piece(0).parameters().get(third).name() + " = "
                    + Wording.number(section.box().get(third).middle(), 4);
        }
        return new ManifoldView(remark + held, axis(domain, first), Optional.of(axis(domain, second)), spots);
    }

    private static Axis axis(ManifoldDomain domain, int parameter) {
        return Axis.linear(domain.piece(0).parameters().get(parameter).name());
    }

    /** A plane curve, by the angle about the origin. */
    private static ManifoldView around(ManifoldDomain domain) {
        List<PlottedSite> spots = domain.cells().stream()
                .flatMap(piece -> along(piece, 0, CURVE_POINTS / domain.cells().size() + 2).stream())
                .map(site -> {
                    double[] point = domain.coordinates(site);
                    return new PlottedSite(site, Math.atan2(point[1], point[0]), 0);
                })
                .sorted(Comparator.comparingDouble(PlottedSite::x))
                .toList();
        List<String> names = domain.manifold().coordinates();
        return new ManifoldView(
                "", Axis.linear("angle from " + names.get(0) + " toward " + names.get(1)), Optional.empty(), spots);
    }

    /** A surface in space, from far along its third axis in that direction. Each pixel shows its nearest site. */
    private static ManifoldView seen(ManifoldDomain domain, int direction) {
        List<Site> sites = domain.cells().stream()
                .flatMap(piece -> across(piece, 0, 1, SAMPLES_PER_PIXEL * PIXELS).stream())
                .toList();
        List<double[]> points = sites.stream().map(domain::coordinates).toList();
        List<Interval> spans = ManifoldDomain.spans(points);
        int[] nearest = new int[PIXELS * PIXELS];
        Arrays.fill(nearest, -1);
        for (int i = 0; i < points.size(); i++) {
            double[] point = points.get(i);
            int pixel = pixel(spans.get(1), point[1]) * PIXELS + pixel(spans.get(0), point[0]);
            if (nearest[pixel] < 0 || direction * (point[2] - points.get(nearest[pixel])[2]) > 0) {
                nearest[pixel] = i;
            }
        }
        List<PlottedSite> spots = IntStream.range(0, nearest.length)
                .filter(pixel -> nearest[pixel] >= 0)
                .mapToObj(pixel -> new PlottedSite(
                        sites.get(nearest[pixel]),
                        place(spans.get(0), pixel % PIXELS),
                        place(spans.get(1), pixel / PIXELS)))
                .toList();
        List<String> names = domain.manifold().coordinates();
        return new ManifoldView(
                "from " + (direction > 0 ? "high " : "low ") + names.get(2),
                Axis.linear(names.get(0)),
                Optional.of(Axis.linear(names.get(1))),
                spots);
    }

    private static int pixel(Interval span, double value) {
        return Math.min(PIXELS - 1, (int) (PIXELS * (value - span.low()) / span.width()));
    }

    private static double place(Interval span, int pixel) {
        return span.at((pixel + 0.5) / PIXELS);
    }

    List<Site> sites() {
        return spots.stream().map(PlottedSite::site).toList();
    }

    /** The chart of a value for each site. */
    Chart chart(String subject, double[] values, Chart.Shading shading) {
        String title = remark.isEmpty() ? subject : subject + ", " + remark;
        double[] xs = spots.stream().mapToDouble(PlottedSite::x).toArray();
        return y.isPresent()
                ? new Chart.HeatMap(
                        title,
                        x,
                        y.get(),
                        xs,
                        spots.stream().mapToDouble(PlottedSite::y).toArray(),
                        values,
                        shading)
                : new Chart.Curves(
                        title, x, Axis.linear(""), List.of(new Series(subject, Series.Style.LINE, xs, values)));
    }
}
