package dev.epsnet.api.domain;

import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.RampedProgram;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The function to approximate. */
public sealed interface Target {
    /** The names of its outputs. */
    List<String> outputs();

    /** If it was written with conditions, how its continuous program stands in for them. */
    default Optional<RampedProgram> ramped() {
        return Optional.empty();
    }

    /** Continuous formulas, whose inputs are the manifold's coordinates and then its named parameters. */
    record Formulas(List<String> outputs, Program program, Optional<RampedProgram> ramped) implements Target {
        public Formulas {
            outputs = List.copyOf(outputs);
        }

        public Formulas(List<String> outputs, Program program) {
            this(outputs, program, Optional.empty());
        }

        public Formulas(List<String> outputs, RampedProgram ramped) {
            this(outputs, ramped.program(), Optional.of(ramped));
        }
    }

    /** Code that maps the network's inputs to the outputs. It can be sampled, but nothing can be proved of it. */
    record BlackBox(List<String> outputs, UnaryOperator<double[]> function) implements Target {
        public BlackBox {
            outputs = List.copyOf(outputs);
        }
    }
}
