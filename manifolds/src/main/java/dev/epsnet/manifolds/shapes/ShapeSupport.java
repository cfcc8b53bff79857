package dev.epsnet.manifolds.shapes;

import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Scope;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Settings;
import java.util.List;
import java.util.Map;
import org.hipparchus.util.MathArrays;

/** What several shapes share. */
final class ShapeSupport {
    private ShapeSupport() {}

    /** Requires that an option with that many items, one for each input, is neither empty nor past the limit. */
    static void requireInputs(Spec option, int count, String item) {
        if (count == 0) {
            throw option.error("must give at least one " + item);
        }
        if (count > ShapesPlugin.MAX_INPUTS) {
            throw option.overLimit("gives " + Wording.count(count) + " " + item + "s", ShapesPlugin.MAX_INPUTS);
        }
    }

    /** Parameters in [-1, 1], for one face of a cube. */
    static List<Parameter> face(List<String> names) {
        return names.stream()
                .map(name -> new Parameter(name, Interval.UNIT, false))
                .toList();
    }

    static double positive(Settings settings, String option) {
        double value = settings.constant(settings.get(option)).value();
        if (value <= 0) {
            throw settings.get(option).error("must be positive, not " + Wording.number(value));
        }
        return value;
    }

    /** The piece with those coordinates, which may use the definitions. */
    static Piece piece(List<Parameter> parameters, Map<String, String> definitions, List<String> coordinates) {
        return piece(parameters, Map.of(), definitions, coordinates);
    }

    static Piece piece(
            List<Parameter> parameters,
            Map<String, Interval> constants,
            Map<String, String> definitions,
            List<String> coordinates) {
        Scope scope = new Scope(parameters.stream().map(Parameter::name).toList(), constants, definitions);
        for (int i = 0; i < coordinates.size(); i++) {
            scope.add("coordinate x" + (i + 1), coordinates.get(i));
        }
        return new Piece(parameters, scope.program());
    }

    /** The vector stretched to that length. The zero vector goes along the first axis. */
    static double[] withLength(double[] vector, double length) {
        double norm = MathArrays.safeNorm(vector);
        double[] stretched = MathArrays.scale(norm == 0 ? 0 : length / norm, vector);
        if (norm == 0) {
            stretched[0] = length;
        }
        return stretched;
    }
}
