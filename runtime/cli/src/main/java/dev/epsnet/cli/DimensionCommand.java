package dev.epsnet.cli;

import com.google.common.collect.ImmutableMap;
import dev.epsnet.api.Dataset;
import dev.epsnet.api.Dimension;
import dev.epsnet.api.error.Wording;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.flags.ColumnFlags;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "dimension",
        header = "Estimate how many degrees of freedom a table's rows have.",
        description =
                "The answer is where the variances of local principal components drop, which noise does not fool.%n")
final class DimensionCommand extends Subcommand {
    private static final int DIGITS = 3;

    @Parameters(
            paramLabel = "POINTS.csv",
            description = "The rows: CSV or .npy, perhaps gzipped; - for standard input.")
    private Path file = Path.of("");

    @Mixin
    private ColumnFlags columns = new ColumnFlags();

    @Option(
            names = "--standardise",
            order = 20,
            negatable = true,
            description = "Divide each column by its deviation. Default: if the columns seem to be in different units.")
    private @Nullable Boolean standardises;

    @Override
    CommandReport run(Epsnet epsnet, Terminal terminal) {
        Dataset data = new TableSource(file, terminal).dataset(columns.reader(List.of(), Optional.empty())::read);
        Dimension dimension = standardises == null ? epsnet.dimension(data) : epsnet.dimension(data, standardises);
        return new CommandReport(json(data, dimension), words(data, dimension));
    }

    private static Map<String, Object> json(Dataset data, Dimension dimension) {
        Optional<Dimension.Scale> clearest = dimension.clearest();
        return ImmutableMap.of(
                "dimension",
                clearest.<Number>map(Dimension.Scale::dimension).orElse(dimension.estimate()),
                "clear",
                clearest.isPresent(),
                "likelihood",
                dimension.likelihood(),
                "twoNn",
                dimension.twoNn(),
                "rows",
                data.rows(),
                "columns",
                data.inputs().size(),
                "duplicates",
                dimension.duplicates(),
                "standardised",
                dimension.standardised(),
                "scales",
                dimension.scales().stream()
                        .map(scale -> ImmutableMap.of(
                                "neighbours",
                                scale.neighbours(),
                                "radius",
                                scale.radius(),
                                "dimension",
                                scale.dimension(),
                                "gap",
                                scale.gap()))
                        .toList());
    }

    private static String words(Dataset data, Dimension dimension) {
        StringBuilder text = new StringBuilder(dimension
                .clearest()
                .map(scale -> "Dimension " + scale.dimension() + ": among " + Wording.count(scale.neighbours())
                        + " neighbours, the next direction has " + shown(scale.gap()) + " times less variance.\n")
                .orElse("Dimension about " + shown(dimension.likelihood())
                        + ", by maximum likelihood. No scale shows a clear gap.\n"));
        text.append(ModelSummary.labelled(
                "Points",
                Wording.count(data.rows(), "row", "rows") + " of "
                        + Wording.count(data.inputs().size(), "column", "columns")
                        + (dimension.standardised() ? ", each divided by its deviation" : "")
                        + (dimension.duplicates() > 0
                                ? "; " + Wording.count(dimension.duplicates(), "duplicate", "duplicates") + " left out"
                                : "")));
        text.append(ModelSummary.labelled("Likelihood", shown(dimension.likelihood())));
        text.append(ModelSummary.labelled("TwoNN", shown(dimension.twoNn()) + " (noise inflates both of these)"));
        text.append('\n').append(row("neighbours", "radius", "dimension", "gap"));
        for (Dimension.Scale scale : dimension.scales()) {
            text.append(row(
                    Wording.count(scale.neighbours()),
                    shown(scale.radius()),
                    scale.isClear() ? Wording.count(scale.dimension()) : "unclear",
                    shown(scale.gap())));
        }
        return text.toString();
    }

    private static String row(String neighbours, String radius, String dimension, String gap) {
        return String.format(Locale.ROOT, "  %10s %10s %10s %10s\n", neighbours, radius, dimension, gap);
    }

    private static String shown(double value) {
        return Wording.number(value, DIGITS);
    }
}
