package dev.epsnet.runtime.plugin;

import dev.epsnet.api.spi.Option;
import java.util.List;

/** An installed extension, as it is listed to users. */
public record Extension(
        String kind, String name, String description, List<Option> options, String plugin, String version) {}
