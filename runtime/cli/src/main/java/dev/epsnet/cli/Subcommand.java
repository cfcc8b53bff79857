package dev.epsnet.cli;

import com.google.common.base.Splitter;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.io.AtomicFile;
import dev.epsnet.runtime.internal.io.FileErrors;
import dev.epsnet.runtime.internal.io.Json;
import dev.epsnet.runtime.internal.plugin.PluginLoader;
import dev.epsnet.studies.Laboratory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What every command shares: its common options, and the choice between words and JSON. */
@Command(sortOptions = false, sortSynopsis = false, abbreviateSynopsis = true, usageHelpWidth = 100)
abstract class Subcommand {
    private static final String PLUGINS_VARIABLE = "EPSNET_PLUGINS";

    @Option(
            names = "--json",
            order = 100,
            description = "Print one JSON object on standard output, and nothing else there.")
    private boolean json;

    @Option(
            names = "--threads",
            order = 101,
            paramLabel = "N",
            description = "The most threads to use. Default: one for each core.")
    private @Nullable Integer threads;

    @Option(
            names = "--plugins",
            order = 102,
            paramLabel = "DIR",
            description = "A folder of plugin jars, or one jar. May be repeated; " + PLUGINS_VARIABLE + " lists more.")
    private List<Path> pluginFolders = new ArrayList<>();

    @SuppressWarnings("UnusedVariable") // picocli reads it
    @Option(
            names = {"-h", "--help"},
            order = 103,
            usageHelp = true,
            description = "Show this help.")
    private boolean help;

    private final Epsnet.Builder setup = Epsnet.builder();

    /** What a command has to say, in both forms. */
    record CommandReport(Map<String, Object> json, String words) {}

    abstract CommandReport run(Epsnet epsnet, Terminal terminal);

    final boolean wantsJson() {
        return json;
    }

    /** For measurements, with the plugins and threads that the common options ask for. */
    final Laboratory laboratory(Terminal terminal) {
        return new Laboratory(setup.progress(Progress.NONE).create(), terminal.progress());
    }

    final void execute(Terminal terminal) {
        Optional.ofNullable(threads).ifPresent(setup::threads);
        allPluginFolders().forEach(setup::plugins);
        try {
            CommandReport report = run(setup.progress(terminal.progress()).create(), terminal);
            terminal.print(json ? Json.format(report.json()) + "\n" : report.words());
        } catch (LinkageError failure) {
            throw PluginLoader.blame(failure).orElseThrow(() -> failure);
        }
    }

    /** Those of the flags and of the environment, each once. */
    private Collection<Path> allPluginFolders() {
        List<Path> folders = new ArrayList<>(pluginFolders);
        String listed = Objects.requireNonNullElse(System.getenv(PLUGINS_VARIABLE), "");
        for (String folder :
                Splitter.on(File.pathSeparatorChar).omitEmptyStrings().split(listed)) {
            if (!Files.exists(Path.of(folder))) {
                throw new BadInputException(PLUGINS_VARIABLE + " lists " + folder + ", which does not exist.");
            }
            folders.add(Path.of(folder));
        }
        Map<Path, Path> byPlace = new LinkedHashMap<>();
        folders.forEach(folder -> byPlace.putIfAbsent(folder.toAbsolutePath().normalize(), folder));
        return byPlace.values();
    }

    /** Refuses, before any work, an output that cannot be written or that would destroy an input. */
    static void requireSafeOutput(Path output, List<Path> inputs) {
        AtomicFile.requireWritable(output);
        try {
            for (Path input : inputs) {
                if (Files.isRegularFile(input) && Files.exists(output) && Files.isSameFile(input, output)) {
                    throw new BadInputException(
                            "The output " + output + " is also an input, and would be lost. Choose another name.");
                }
            }
        } catch (IOException failure) {
            throw FileErrors.writing(output, failure);
        }
    }
}
