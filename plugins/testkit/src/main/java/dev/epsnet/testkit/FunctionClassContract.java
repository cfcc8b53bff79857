package dev.epsnet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Problem;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import org.junit.jupiter.api.Test;

/** What epsnet relies on in a {@link FunctionClass}. A conditional certificate takes its remainder on trust. */
public abstract class FunctionClassContract extends ExtensionContract<FunctionClass> {
    private static final int STEPS = 64;
    private static final double ROUNDING = 1e-12;

    protected FunctionClassContract() {
        super(ExtensionKind.FUNCTION_CLASS);
    }

    /**
     * A derivative, from order 0 to the class's degree, of one member on [0, 1]. Its norm should be close to the
     * declared one, or to 1 if none is, and no larger.
     */
    protected abstract double member(int derivative, double x);

    @Test
    public void itsDegreeAndRateFitItsSmoothness() {
        FunctionClass declared = extension();
        assertThat(declared.smoothness())
                .as("the smoothness")
                .isGreaterThan(declared.degree())
                .isLessThanOrEqualTo(declared.degree() + 1);
        assertThat(declared.degree()).as("the degree").isNotNegative();
        assertThat(declared.rate(1)).as("the rate").isPositive().isLessThanOrEqualTo(declared.rate(2));
    }

    @Test
    public void itsRemainderShrinksAtItsOrderAndGrowsWithTheDimension() {
        FunctionClass declared = extension();
        double radius = 1e-3;
        double order = Math.log(declared.remainder(2, radius) / declared.remainder(2, radius / 2)) / Math.log(2);
        assertThat(order).as("the remainder's order").isCloseTo(declared.smoothness(), within(0.05));
        assertThat(declared.remainder(3, radius))
                .as("the remainder in 3 dimensions")
                .isGreaterThanOrEqualTo(declared.remainder(2, radius));
    }

    @Test
    public void itsNormAndRemainderBoundAMember() {
        FunctionClass declared = extension();
        double norm = (1 + ROUNDING) * declared.norm().orElse(1);
        for (int from = 0; from <= STEPS; from++) {
            double centre = (double) from / STEPS;
            for (int to = 0; to <= STEPS; to++) {
                double step = (double) (to - from) / STEPS;
                double taylor = 0;
                for (int derivative = declared.degree(); derivative >= 0; derivative--) {
                    taylor = member(derivative, centre) + taylor * step / (derivative + 1);
                }
                assertThat(taylor)
                        .as("Taylor's polynomial about %s, at %s", centre, centre + step)
                        .isCloseTo(
                                member(0, centre + step),
                                within(norm * (declared.remainder(1, Math.abs(step)) + ROUNDING)));
            }
            for (int derivative = 0; derivative <= declared.degree(); derivative++) {
                assertThat(Math.abs(member(derivative, centre)))
                        .as("derivative %d at %s", derivative, centre)
                        .isLessThanOrEqualTo(norm);
            }
        }
    }

    @Test
    public void aGridThatIsSizedByItMeetsTheToleranceOnAMember() {
        Problem problem = using(Problem.on(Manifolds.box(Manifolds.range("x", 0, 1))))
                .target(x -> member(0, x[0]))
                .epsilon(1e-2)
                .construction("taylor-grid");
        Epsnet epsnet = epsnet();
        ReferencePoints.of(epsnet, problem, 100).assertMetBy(epsnet.build(problem));
    }
}
