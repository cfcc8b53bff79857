package dev.epsnet.cli;

import com.google.common.collect.ImmutableMap;
import dev.epsnet.api.spi.Option;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.plugin.Extension;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(name = "plugins", header = "List the installed extensions of every kind, with their options.")
final class PluginsCommand extends Subcommand {
    @Override
    CommandReport run(Epsnet epsnet, Terminal terminal) {
        StringBuilder words = new StringBuilder();
        String kind = "";
        for (Extension extension : epsnet.extensions()) {
            if (!extension.kind().equals(kind)) {
                kind = extension.kind();
                words.append(kind).append(":\n");
            }
            words.append(String.format(
                    Locale.ROOT,
                    "  %-18s %s [%s %s]\n",
                    extension.name(),
                    extension.description(),
                    extension.plugin(),
                    extension.version()));
            for (Option option : extension.options()) {
                words.append(String.format(
                        Locale.ROOT,
                        "      %-14s %s (%s)\n",
                        option.name(),
                        option.description(),
                        option.fallback().map(value -> "default " + value).orElse("required")));
            }
        }
        return new CommandReport(
                Map.of(
                        "extensions",
                        epsnet.extensions().stream().map(PluginsCommand::tree).toList()),
                words.toString());
    }

    private static Map<String, Object> tree(Extension extension) {
        return ImmutableMap.of(
                "kind",
                extension.kind(),
                "name",
                extension.name(),
                "description",
                extension.description(),
                "plugin",
                extension.plugin(),
                "version",
                extension.version(),
                "options",
                extension.options().stream().map(PluginsCommand::tree).toList());
    }

    private static Map<String, Object> tree(Option option) {
        Map<String, Object> tree =
                new LinkedHashMap<>(ImmutableMap.of("name", option.name(), "description", option.description()));
        option.fallback().ifPresent(value -> tree.put("default", value.tree()));
        return tree;
    }
}
