package dev.epsnet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Rectifier;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** What epsnet relies on in an {@link Activation}. Proofs take all of it on trust. */
public abstract class ActivationContract extends ExtensionContract<Activation> {
    protected ActivationContract() {
        super(ExtensionKind.ACTIVATION);
    }

    @Test
    public void itLeavesNonNegativeValuesAlone() {
        Activation activation = extension();
        arguments()
                .map(Math::abs)
                .forEach(t ->
                        assertThat(activation.value(t)).as("the value at %s", t).isEqualTo(t));
    }

    @Test
    public void itsSlopeIsAtMostOne() {
        Activation activation = extension();
        double[] arguments = arguments().sorted().toArray();
        for (int i = 1; i < arguments.length; i++) {
            double left = activation.value(arguments[i - 1]);
            double right = activation.value(arguments[i]);
            double rounding = Rounding.error(8, Math.abs(arguments[i - 1]) + Math.abs(arguments[i]));
            assertThat(Math.abs(right - left))
                    .as("the change from %s to %s", arguments[i - 1], arguments[i])
                    .isLessThanOrEqualTo(arguments[i] - arguments[i - 1] + rounding);
        }
    }

    @Test
    public void itsRectifierIsAReluWithinTheStatedError() {
        Activation activation = extension();
        for (double bound : new double[] {1e-6, 0.3, 1, 70, 1e8}) {
            Rectifier rectifier = activation.rectifier(bound);
            for (int step = -100; step <= 100; step++) {
                double t = bound * (step / 100.0);
                double sum = rectifier.constant();
                double magnitude = Math.abs(sum);
                for (Rectifier.Unit unit : rectifier.units()) {
                    sum += unit.weight() * activation.value(unit.scale() * t + unit.shift());
                    magnitude += Math.abs(unit.weight()) * (Math.abs(unit.scale() * t) + Math.abs(unit.shift()));
                }
                assertThat(sum)
                        .as("the rectifier for %s at %s", bound, t)
                        .isCloseTo(
                                Math.max(t, 0),
                                within(rectifier.error()
                                        + Rounding.error(rectifier.units().size() + 8L, magnitude)));
            }
        }
    }

    @Test
    public void aStatedFormForExportsIsTheSameFunction() {
        Activation activation = extension();
        activation
                .negativeSlope()
                .ifPresent(slope -> arguments()
                        .forEach(t -> assertThat(activation.value(t))
                                .as("the value at %s", t)
                                .isCloseTo(Math.max(t, slope * t), within(2 * Math.ulp(slope * t)))));
    }

    @Test
    public void networksMadeOfItKeepTheirProofs() {
        Epsnet epsnet = epsnet();
        for (Problem problem : ReferencePoints.smallProblems()) {
            Model model = epsnet.build(using(problem));
            assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
            ReferencePoints.of(epsnet, problem, 200).assertMetBy(model);
        }
    }

    /** Zero, and numbers of both signs from 1e-13 to 1e13 in size. */
    private static DoubleStream arguments() {
        return DoubleStream.concat(
                DoubleStream.of(0),
                new SplittableRandom(1).doubles(1000, -30, 30).map(Math::exp).flatMap(t -> DoubleStream.of(t, -t)));
    }
}
