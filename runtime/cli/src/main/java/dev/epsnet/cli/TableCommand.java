package dev.epsnet.cli;

import dev.epsnet.api.spi.Exporter;
import dev.epsnet.runtime.internal.io.AtomicFile;
import dev.epsnet.runtime.internal.table.TableWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command whose result is a table. It goes to a file, to standard output, or into the JSON report. */
abstract class TableCommand extends Subcommand {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.csv",
            description = "Where to write the table. Default: standard output.")
    private @Nullable Path output;

    /** Writes the rows that the producer gives, and returns what the JSON report should say of them. */
    final Map<String, Object> writeTable(
            Terminal terminal, List<Path> inputs, List<String> columns, Consumer<Consumer<List<?>>> producer) {
        Map<String, Object> json = new LinkedHashMap<>(Map.of("columns", columns));
        Exporter.Contents table = out -> {
            TableWriter writer = new TableWriter(out, columns);
            producer.accept(writer::write);
            writer.flush();
        };
        if (output != null && !output.toString().equals("-")) {
            requireSafeOutput(output, inputs);
            AtomicFile.write(output, table);
            json.put("output", output.toString());
        } else if (wantsJson()) {
            List<List<?>> rows = new ArrayList<>();
            producer.accept(rows::add);
            json.put("data", rows);
        } else {
            terminal.write(table);
        }
        return json;
    }

    /** Whether the table shares standard output with whatever else is shown. */
    final boolean writesToTerminal() {
        return output == null;
    }
}
