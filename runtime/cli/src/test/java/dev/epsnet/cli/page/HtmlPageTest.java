package dev.epsnet.cli.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.studies.chart.Axis;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Section;
import dev.epsnet.studies.chart.Series;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HtmlPageTest {
    private static final double[] XS = {0, 1, 0, 1};
    private static final double[] YS = {0, 0, 1, 1};

    @ParameterizedTest
    @ValueSource(strings = {"<script>", "</svg><script>", "\"><script>", "%s{x}$1 &amp; <script>"})
    void namesStayTextEverywhere(String name) throws IOException {
        Axis axis = Axis.linear(name);
        HtmlPage page = new HtmlPage(name);
        page.paragraph(name);
        page.preformatted(name);
        page.list(List.of(name));
        page.table(List.of(List.of(name), List.of(name)));
        page.download(name, new byte[1]);
        List<Series> series = List.of(new Series(name, Series.Style.MARKS, XS, YS), Series.level("other", 0, 1, 1));
        List<Chart> charts = List.of(
                new Chart.Curves(name, axis, axis, series),
                new Chart.HeatMap(name, axis, axis, XS, YS, XS, Chart.Shading.AMOUNT),
                new Chart.Bars(name, name, List.of(name), new double[] {1}));
        page.section(new Section(name, name, charts));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        page.writeTo(out);
        assertThat(out.toString(UTF_8)).doesNotContain("<script").doesNotContainPattern("(href|src)=\"(?!data:)");
        assertThat(charts).allSatisfy(chart -> assertThat(SvgPlots.svg(chart)).contains("&lt;script&gt;"));
    }

    @Test
    void logarithmicAxesAreMarkedInPowersAndPassOverZeros() {
        Series series = new Series("", Series.Style.MARKS, new double[] {1e-9, 1e-7, 1e-5}, new double[] {2e7, 0, 1e3});
        assertThat(SvgPlots.svg(new Chart.Curves("", Axis.logarithmic("x"), Axis.logarithmic("y"), List.of(series))))
                .containsIgnoringWhitespaces(">1e-9<", ">1e-6<", ">1000<", ">1e7<")
                .doesNotContain("NaN", "Infinity");
    }

    @Test
    void aConstantIsDrawn() {
        Axis axis = Axis.linear("x");
        for (double constant : new double[] {0, 7e-12}) {
            double[] values = {constant, constant, constant, constant};
            assertThat(SvgPlots.svg(new Chart.HeatMap("", axis, axis, XS, YS, values, Chart.Shading.SIGNED)))
                    .contains("data:image/png");
            assertThat(SvgPlots.svg(
                            new Chart.Curves("", axis, axis, List.of(new Series("", Series.Style.LINE, XS, values)))))
                    .contains("rgb(0,114,178)");
        }
    }
}
