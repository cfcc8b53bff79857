package dev.epsnet.api.domain;

import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import java.util.List;

/** A part of a manifold: the image of a closed box of parameters under formulas, one for each coordinate. */
public record Piece(List<Parameter> parameters, Program coordinates) {
    public Piece {
        parameters = List.copyOf(parameters);
        if (!coordinates
                .inputs()
                .equals(parameters.stream().map(Parameter::name).toList())) {
            throw new IllegalArgumentException("the coordinates must be formulas in the parameters");
        }
    }

    /** The piece with those formulas in the parameters' names. */
    public static Piece of(List<Parameter> parameters, List<String> coordinates) {
        return new Piece(
                parameters, Program.of(parameters.stream().map(Parameter::name).toList(), coordinates));
    }

    /** The range of each parameter. */
    public List<Interval> box() {
        return parameters.stream().map(Parameter::range).toList();
    }
}
