package dev.epsnet.cli.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.html.HtmlEscapers;
import com.google.common.io.Resources;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Section;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;

/** One HTML file that needs no other. All text that it is given stays text. */
public final class HtmlPage {
    private static final String FRAME = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>%1$s</title>
            <style>
            %2$s</style>
            </head>
            <body>
            <h1>%1$s</h1>
            %3$s</body>
            </html>
            """;

    private final String title;
    private final StringBuilder body = new StringBuilder();

    public HtmlPage(String title) {
        this.title = title;
    }

    public void heading(String text) {
        element("h2", text);
    }

    public void paragraph(String text) {
        element("p", text);
    }

    public void preformatted(String text) {
        element("pre", text);
    }

    public void list(List<String> items) {
        within("ul", () -> items.forEach(item -> element("li", item)));
    }

    /** The first row is the header. */
    public void table(List<List<String>> rows) {
        within("table", () -> {
            for (int row = 0; row < rows.size(); row++) {
                String tag = row == 0 ? "th" : "td";
                List<String> cells = rows.get(row);
                within("tr", () -> cells.forEach(cell -> element(tag, cell)));
            }
        });
    }

    public void section(Section section) {
        heading(section.title());
        paragraph(section.text());
        body.append("<div class=\"charts\">\n");
        for (Chart chart : section.charts()) {
            within("figure", () -> {
                element("figcaption", chart.title());
                body.append(SvgPlots.svg(chart));
            });
        }
        body.append("</div>\n");
    }

    /** A link that saves a table which the page itself holds. */
    public void download(String fileName, byte[] csv) {
        body.append("<p><a download=\"%1$s\" href=\"data:text/csv;base64,%2$s\">Save as %1$s</a></p>\n"
                .formatted(escaped(fileName), Base64.getEncoder().encodeToString(csv)));
    }

    public void writeTo(OutputStream out) throws IOException {
        String style = Resources.toString(Resources.getResource(HtmlPage.class, "page.css"), UTF_8);
        out.write(FRAME.formatted(escaped(title), style, body).getBytes(UTF_8));
    }

    private void element(String tag, String text) {
        within(tag, () -> body.append(escaped(text)));
    }

    private void within(String tag, Runnable contents) {
        body.append('<').append(tag).append('>');
        contents.run();
        body.append("</").append(tag).append(">\n");
    }

    private static String escaped(String text) {
        return HtmlEscapers.htmlEscaper().escape(text);
    }
}
