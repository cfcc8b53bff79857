package dev.epsnet.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Problem;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.testkit.ConstructionContract;
import java.util.List;
import org.junit.jupiter.api.Test;

class InterpolantTest extends ConstructionContract {
    @Override
    protected String name() {
        return "interpolant";
    }

    @Override
    protected List<Problem> problems() {
        return List.of(problem("exp(x)*sin(2*x)", 1e-6), problem("log(2 + x)", 1e-3), problem("3*x", 1e-3));
    }

    @Test
    void itsModelsAreProved() {
        assertThat(problems())
                .allSatisfy(problem ->
                        assertThat(epsnet().build(problem).certificate().kind()).isEqualTo(Certificate.Kind.PROVED));
    }

    @Test
    void aKinkIsOutOfReach() {
        assertThatThrownBy(() -> epsnet().build(problem("abs(x)", 1e-4))).isInstanceOf(OutOfReachException.class);
    }

    private Problem problem(String formula, double epsilon) {
        return Problem.on(Manifolds.box(Manifolds.range("x", -1, 2)))
                .target(formula)
                .epsilon(epsilon)
                .construction(name());
    }
}
