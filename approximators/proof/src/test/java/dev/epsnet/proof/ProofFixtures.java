package dev.epsnet.proof;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Task;
import dev.epsnet.api.spi.Workers;
import java.util.List;
import java.util.Optional;

/** Tasks and deviations that need no backbone. */
public final class ProofFixtures {
    private ProofFixtures() {}

    /** One formula on the unit cube of x, or of x and y. */
    public static Task task(int dimension, String formula, double epsilon, Optional<FunctionClass> functionClass) {
        List<String> names = List.of("x", "y").subList(0, dimension);
        List<Piece> box = List.of(Piece.of(
                names.stream()
                        .map(name -> new Parameter(name, new Interval(0, 1), false))
                        .toList(),
                names));
        Target target = new Target.Formulas(List.of("f"), Program.of(names, List.of(formula)));
        return new Task(
                () -> box,
                target,
                List.of(Tolerance.absolute(epsilon)),
                functionClass,
                Long.MAX_VALUE,
                0,
                null,
                Workers.SERIAL,
                Progress.NONE);
    }

    /** Every wire and gap errs by that much. */
    public static Deviations erring(double error) {
        return new UniformDeviations(error);
    }

    private record UniformDeviations(double error) implements Deviations {
        @Override
        public double approximation(int wire) {
            return error;
        }

        @Override
        public double rounding(int wire) {
            return 0;
        }

        @Override
        public double outputRounding(int output) {
            return 0;
        }

        @Override
        public double gap(int op) {
            return error;
        }

        @Override
        public Deviations body(int op, int body) {
            return this;
        }
    }
}
