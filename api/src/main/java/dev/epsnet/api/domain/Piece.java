package dev.epsnet.api.domain;

import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.Optional;

/**
 * A part of a manifold: the image of a closed box of parameters under formulas, one for each coordinate.
 *
 * @param constraints formulas in the parameters that cut the box down, to where each has a value that is not negative
 */
public record Piece(List<Parameter> parameters, Program coordinates, Optional<Program> constraints) {
    /** The option in which a problem gives a manifold's constraints. */
    public static final String CONSTRAINTS_OPTION = "where";

    public Piece {
        parameters = List.copyOf(parameters);
        if (!coordinates
                .inputs()
                .equals(parameters.stream().map(Parameter::name).toList())) {
            throw new IllegalArgumentException("the coordinates must be formulas in the parameters");
        }
        if (constraints.isPresent() && !constraints.get().inputs().equals(coordinates.inputs())) {
            throw new IllegalArgumentException("the constraints must be formulas in the parameters");
        }
    }

    /** The image of the whole box. */
    public Piece(List<Parameter> parameters, Program coordinates) {
        this(parameters, coordinates, Optional.empty());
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
