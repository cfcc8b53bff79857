package dev.epsnet.cli;

import dev.epsnet.api.spi.Plugin;
import dev.epsnet.runtime.plugin.PluginLoader;
import dev.epsnet.studies.Laboratory;
import java.util.List;

/** A command that measures networks and draws a page. */
abstract class PageCommand extends Subcommand {
    /** A laboratory with the plugins and threads that the common options ask for. */
    final Laboratory laboratory(Terminal terminal) {
        List<Plugin> plugins = allPluginFolders().stream()
                .flatMap(folder -> PluginLoader.fromFolder(folder).stream())
                .toList();
        return Laboratory.of(plugins, threads(), terminal.progress());
    }
}
