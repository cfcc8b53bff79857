package dev.epsnet.manifolds.shapes;

import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A map from names to ranges, in the order written. A range of one number is a constant, and any other is a parameter.
 *
 * @param names those of both
 */
record NamedRanges(List<String> names, List<Parameter> parameters, Map<String, Interval> constants) {
    static NamedRanges from(Settings settings, String option, Collection<String> periodic) {
        Spec ranges = settings.get(option);
        ShapeSupport.requireInputs(ranges, ranges.entries().size(), "range");
        List<Parameter> parameters = new ArrayList<>();
        Map<String, Interval> constants = new LinkedHashMap<>();
        ranges.entries()
                .forEach((name, ends) -> settings.onlyValue(ends)
                        .ifPresentOrElse(
                                value -> constants.put(name, value),
                                () -> parameters.add(
                                        new Parameter(name, settings.range(ends), periodic.contains(name)))));

        if (parameters.isEmpty()) {
            throw ranges.error("leaves nothing to vary: every range is a single number. Widen at least one");
        }
        return new NamedRanges(
                List.copyOf(ranges.entries().keySet()),
                List.copyOf(parameters),
                Collections.unmodifiableMap(constants));
    }

    /** The piece with those coordinates, which may use the names and the definitions. */
    Piece piece(Map<String, String> definitions, List<String> coordinates) {
        return ShapeSupport.piece(parameters, constants, definitions, coordinates);
    }
}
