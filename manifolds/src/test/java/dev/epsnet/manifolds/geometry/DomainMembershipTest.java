package dev.epsnet.manifolds.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.epsnet.api.domain.Site;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.formula.Program;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DomainMembershipTest {
    private static final double DISTANCE = 1e-9;

    static List<Named<ManifoldDomain>> shapes() {
        return List.of(
                named("circle", FormulaManifolds.CIRCLE),
                named("figure eight", FormulaManifolds.FIGURE_EIGHT),
                named("undeclared seam", FormulaManifolds.CIRCLE_WITH_UNDECLARED_SEAM),
                named("polar disc", FormulaManifolds.POLAR_DISC),
                named("torus", FormulaManifolds.TORUS),
                named(
                        "thin arc",
                        FormulaManifolds.shape(
                                List.of(FormulaManifolds.range("t", 0, 5)), "1000*cos(t)", "0.001*sin(t)")),
                named(
                        "right angle",
                        FormulaManifolds.shape(List.of(FormulaManifolds.range("t", -1, 1)), "t", "abs(t)")),
                named(
                        "folded sheet",
                        FormulaManifolds.shape(
                                List.of(FormulaManifolds.range("s", -1, 1), FormulaManifolds.range("t", 0, 1)),
                                "s^2",
                                "t",
                                "s/1000")),
                named(
                        "globe",
                        FormulaManifolds.shape(
                                List.of(
                                        FormulaManifolds.range("u", 0, Math.PI),
                                        FormulaManifolds.range("v", 0, 2 * Math.PI)),
                                "sin(u)*cos(v)",
                                "sin(u)*sin(v)",
                                "cos(u)")),
                named("tight spiral", FormulaManifolds.TIGHT_SPIRAL));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void pointsOfTheManifoldAreFoundEvenBesideItsEdges(ManifoldDomain domain) {
        SplittableRandom random = new SplittableRandom(7);
        DomainMembership membership = new DomainMembership(domain, DISTANCE);
        List<Site> spread = domain.spreadSites(1000, random);
        Stream<Site> nudged = spread.stream().map(site -> domain.near(site, 1e-4, random));
        assertThat(Stream.concat(spread.stream(), nudged)
                        .filter(site -> !membership.contains(domain.coordinates(site))))
                .isEmpty();
    }

    @Test
    void aPointAtWhichTheTargetHasNoValueIsNotCovered() {
        ManifoldDomain line = FormulaManifolds.shape(List.of(FormulaManifolds.range("t", -1, 1)), "t");
        Target holed = new Target.Formulas(List.of("f"), Program.of(List.of("x1", "t"), List.of("sqrt(t^2 - 0.01)")));
        DomainMembership membership = new DomainMembership(new TargetFunction(line, holed), DISTANCE);
        assertThat(membership.contains(new double[][] {{-0.5}, {-0.1}, {0}, {0.09}, {0.1}}))
                .containsExactly(true, true, false, false, true);
    }

    /** No input differs by more than the distance if the step is shorter; and one must if it is √3 times as long. */
    @Test
    void aBatchAgreesWithTheExactDistanceFromATorus() {
        SplittableRandom random = new SplittableRandom(3);
        List<Double> steps = List.of(0.0, 0.9 * DISTANCE, -0.9 * DISTANCE, 1.8 * DISTANCE, -1e-6, 1e-3, -0.7);
        double[][] points = new double[7_000][];
        boolean[] expected = new boolean[points.length];
        for (int i = 0; i < points.length; i++) {
            double step = steps.get(i % steps.size());
            double[] section = polar(1 + step, random.nextDouble(7));
            double[] ring = polar(2 + section[0], random.nextDouble(7));
            points[i] = new double[] {ring[0], ring[1], section[1]};
            expected[i] = Math.abs(step) < DISTANCE;
        }

        assertThat(new DomainMembership(FormulaManifolds.TORUS, DISTANCE).contains(points))
                .isEqualTo(expected);
    }

    @Test
    void theDistanceDecides() {
        DomainMembership circle = new DomainMembership(FormulaManifolds.CIRCLE, 1e-6);
        assertThat(circle.contains(polar(1 + 0.5e-6, 1))).isTrue();
        assertThat(circle.contains(polar(1 + 2e-6, 1))).isFalse();
    }

    @Test
    void pointsOffTheManifoldAreNotMembers() {
        assertThat(new DomainMembership(FormulaManifolds.POLAR_DISC, DISTANCE).contains(polar(1.0001, 2)))
                .isFalse();
        assertThat(new DomainMembership(FormulaManifolds.TORUS, DISTANCE).contains(new double[3]))
                .isFalse();
        assertThat(new DomainMembership(FormulaManifolds.TIGHT_SPIRAL, DISTANCE).contains(polar(1.0004, 1)))
                .isFalse();
    }

    @Test
    void hugeAndMissingInputsAreNotMembers() {
        DomainMembership circle = new DomainMembership(FormulaManifolds.CIRCLE, DISTANCE);
        assertThat(Stream.of(1e300, Double.NaN, Double.POSITIVE_INFINITY))
                .noneMatch(x -> circle.contains(new double[] {x, 0}));
    }

    private static double[] polar(double radius, double angle) {
        return new double[] {radius * Math.cos(angle), radius * Math.sin(angle)};
    }
}
