package dev.epsnet.proof.rewrite;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.Scope;
import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A nonlinear operation on linear forms: a product, a maximum, a fixed power or a function of one argument.
 *
 * @param exponent that of a power, as a form with no terms; otherwise zero
 */
public record FormulaNode(Operator operator, List<LinearForm> arguments, LinearForm exponent) {
    static FormulaNode of(Operator operator, LinearForm... arguments) {
        return new FormulaNode(operator, List.of(arguments), LinearForm.of(Interval.ZERO));
    }

    /** An enclosure of the value, given one of each argument. */
    public Interval over(List<Interval> ranges) {
        return operator.apply(
                ranges.get(0), operator == Operator.POWER ? exponent.constant() : ranges.get(ranges.size() - 1));
    }

    /** The circuit that computes it with no error but rounding, if ReLUs can. */
    public Optional<Circuit> exactCircuit() {
        CircuitBuilder builder = new CircuitBuilder(arguments.size());
        Affine first = Affine.of(0);
        return switch (operator) {
            case ABS -> Optional.of(builder.build(List.of(builder.relu(first).plus(1, builder.relu(first.times(-1))))));
            case MAX -> Optional.of(builder.build(List.of(builder.max(first, Affine.of(1)))));
            default -> Optional.empty();
        };
    }

    /** Holds every argument at which it is defined. */
    Interval domain() {
        return operator.domain(exponent.constant());
    }

    /** The operation alone, as a formula in those names. */
    Program program(List<String> names) {
        Scope scope = new Scope(names, Map.of());
        scope.bind("exponent", exponent.constant());
        scope.add(
                "node",
                switch (operator) {
                    case MULTIPLY -> String.join("*", names);
                    case POWER -> names.get(0) + "^exponent";
                    default -> operator.symbol() + "(" + String.join(", ", names) + ")";
                });
        return scope.program();
    }
}
