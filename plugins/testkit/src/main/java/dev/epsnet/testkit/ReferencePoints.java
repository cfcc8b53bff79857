package dev.epsnet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import java.util.Arrays;
import java.util.List;

/** Random points of a problem's manifold with the target's true values, against which predictions are held. */
public record ReferencePoints(Problem problem, double[][] points, double[][] truths) {
    private static final long SEED = 20_011;

    public static ReferencePoints of(Epsnet epsnet, Problem problem, int count) {
        Epsnet.Samples samples = epsnet.sample(problem, SEED, 0);
        int inputs = samples.inputs().size();
        List<double[]> rows = samples.rows().limit(count).toList();
        return new ReferencePoints(
                problem,
                rows.stream().map(row -> Arrays.copyOf(row, inputs)).toArray(double[][]::new),
                rows.stream()
                        .map(row -> Arrays.copyOfRange(row, inputs, row.length))
                        .toArray(double[][]::new));
    }

    /** Small problems on a box and on a circle, with a product, a crease and two outputs among them. */
    static List<Problem> smallProblems() {
        return List.of(
                Problem.on(Manifolds.box(Manifolds.range("x", -1, 2)))
                        .target("sin(3*x)")
                        .epsilon(1e-3),
                Problem.on(Manifolds.box(Manifolds.range("x", 0, 1), Manifolds.range("y", -1, 1)))
                        .target("product", "x*exp(y)")
                        .target("sum", "2 - x + y/2")
                        .epsilon(1e-2),
                Problem.on(Manifolds.sphere(1)).target("abs(x1) + x2^2").epsilon(1e-2));
    }

    /** Asserts that the fast evaluator and the literal network both keep the model's certificate. */
    void assertMetBy(Model model) {
        assertMet("the fast evaluator", model.predict(points), model.certificate());
        assertMet("the literal network", model.predictLiterally(points), model.certificate());
    }

    /** Asserts that the certificate is within the tolerance, and that the values at the points keep it. */
    public void assertMet(String subject, double[][] values, Certificate certificate) {
        List<Tolerance> tolerances = problem.tolerances();
        assertThat(values).as("the results of %s", subject).hasDimensions(points.length, tolerances.size());
        for (int output = 0; output < tolerances.size(); output++) {
            Tolerance tolerance = tolerances.get(output);
            double bound = certificate.bounds().get(output).value();
            assertThat(bound).as("the bound of %s", subject).isLessThanOrEqualTo(tolerance.amount());
            // A sampled bound is no guarantee, so only the tolerance can be asked of it.
            double allowed = certificate.kind() == Certificate.Kind.SAMPLED ? tolerance.amount() : bound;
            for (int i = 0; i < points.length; i++) {
                double truth = truths[i][output];
                assertThat(values[i][output])
                        .as("%s for %s at %s", subject, problem.spec(), Arrays.toString(points[i]))
                        .isCloseTo(truth, within(allowed * tolerance.unit(truth)));
            }
        }
    }
}
