package dev.epsnet.api.domain;

import dev.epsnet.api.formula.Program;
import java.util.List;
import java.util.function.UnaryOperator;

/** The function to approximate. */
public sealed interface Target {
    /** The names of its outputs. */
    List<String> outputs();

    /** Formulas, whose inputs are the manifold's coordinates and then its named parameters. */
    record Formulas(List<String> outputs, Program program) implements Target {
        public Formulas {
            outputs = List.copyOf(outputs);
        }
    }

    /** Code that maps the network's inputs to the outputs. It can be sampled, but nothing can be proved of it. */
    record BlackBox(List<String> outputs, UnaryOperator<double[]> function) implements Target {
        public BlackBox {
            outputs = List.copyOf(outputs);
        }
    }
}
