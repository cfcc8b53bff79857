package dev.epsnet.cli;

import com.google.common.base.Splitter;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.runtime.plugin.PluginLoader;
import dev.epsnet.studies.Laboratory;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that measures networks and draws a page. */
abstract class PageCommand extends Subcommand {
    @Spec
    private @Nullable CommandSpec command;

    /** A laboratory with the plugins and threads that the common options ask for. */
    final Laboratory laboratory(Terminal terminal) {
        CommandSpec options = Objects.requireNonNull(command);
        List<Path> flagged = options.findOption("--plugins").getValue();
        Stream<Path> listed = Splitter.on(File.pathSeparatorChar)
                .omitEmptyStrings()
                .splitToStream(Objects.requireNonNullElse(System.getenv("EPSNET_PLUGINS"), ""))
                .map(Path::of);
        List<Plugin> plugins = Stream.concat(flagged.stream(), listed)
                .map(folder -> folder.toAbsolutePath().normalize())
                .distinct()
                .flatMap(folder -> PluginLoader.fromFolder(folder).stream())
                .toList();
        Integer threads = options.findOption("--threads").getValue();
        return Laboratory.of(
                plugins, threads == null ? Runtime.getRuntime().availableProcessors() : threads, terminal.progress());
    }
}
