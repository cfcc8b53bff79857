package dev.epsnet.cli;

import static java.util.stream.Collectors.joining;

import dev.epsnet.api.DryRun;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What constructions and backbones report of their work, in plain words. */
final class DetailWording {
    private DetailWording() {}

    static String of(DryRun dryRun) {
        Recipe recipe = dryRun.recipe();
        String headline = "With " + recipe.construction().name() + " and "
                + recipe.backbone().name()
                + ", the network would have " + (dryRun.exact() ? "" : "at most ")
                + Wording.count(dryRun.weights(), "weight", "weights") + ", "
                + Wording.count(dryRun.neurons(), "neuron", "neurons") + " and "
                + Wording.count(dryRun.depth(), "layer", "layers") + ". Nothing was written.\n";
        return headline
                + lines(recipe.details()).stream()
                        .map(line -> "  " + line + "\n")
                        .collect(joining());
    }

    /** One line for the plain values, and one for each map. */
    static List<String> lines(Spec details) {
        Spec plain = details.keeping(key -> !details.get(key).isMap());
        Stream<String> maps = details.entries().entrySet().stream()
                .filter(entry -> entry.getValue().isMap())
                .map(entry -> words(entry.getKey()) + ": " + listed(entry.getValue()));
        return Stream.concat(Stream.of(listed(plain)), maps)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static String listed(Spec map) {
        return map.entries().entrySet().stream()
                .map(entry ->
                        words(entry.getKey()) + " " + shown(entry.getValue().tree()))
                .collect(joining(", "));
    }

    private static String shown(Object value) {
        if (value instanceof Long count) {
            return Wording.count(count);
        }
        return value instanceof Double number ? Wording.number(number, 4) : value.toString();
    }

    private static String words(String camelCase) {
        return Pattern.compile("(?<=[a-z])[A-Z]")
                .matcher(camelCase)
                .replaceAll(capital -> " " + capital.group().toLowerCase(Locale.ROOT));
    }
}
