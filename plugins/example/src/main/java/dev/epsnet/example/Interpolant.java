package dev.epsnet.example;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The polynomial through a formula's values at the Chebyshev points of an interval. Nothing here is trusted: naming a
 * {@link ProofMethod} is all that it takes for epsnet to prove the circuit, or to say where it misses.
 */
final class Interpolant implements Construction {
    private static final int MAX_DEGREE = 24;
    private static final int CHECKS = 200;

    /** The proof covers inputs a little outside the interval, so every size that the circuit claims needs some room. */
    private static final double ROOM = 1.01;

    @Override
    public Optional<String> objection(Task task) {
        Manifold domain = task.manifold();
        boolean isInterval = domain.inputs().size() == 1
                && domain.namedParameters().isEmpty()
                && domain.embedding().isEmpty()
                && domain.thickness() == 0;
        return isInterval && task.outputs() == 1 && task.target() instanceof Target.Formulas
                ? Optional.empty()
                : Optional.of("it needs one formula on an interval");
    }

    @Override
    public ProofMethod proofMethod() {
        return ProofMethod.CELLS;
    }

    @Override
    public Draft draft(Task task) {
        return new PolynomialDraft(task, 1)
                .accurate()
                .orElseThrow(() -> new OutOfReachException(
                        "No polynomial of degree up to " + MAX_DEGREE + " is accurate enough."));
    }

    /** A polynomial in t, which runs from -1 to 1 over the interval. */
    private record PolynomialDraft(Task task, int degree) implements Draft {
        /** The first from this degree on that seems to need only half of the tolerance. */
        Optional<Draft> accurate() {
            return IntStream.rangeClosed(degree, MAX_DEGREE)
                    .mapToObj(higher -> new PolynomialDraft(task, higher))
                    .filter(draft -> draft.sampledError() <= tolerance() / 2)
                    .findFirst()
                    .map(Draft.class::cast);
        }

        @Override
        public Optional<Draft> refined(List<Site> misses) {
            return new PolynomialDraft(task, degree + 1).accurate();
        }

        /** The constant, plus t times a sum of powers. */
        @Override
        public Circuit circuit() {
            double[] coefficients = coefficients();
            double each = tolerance() / 8 / degree;
            CircuitBuilder builder = new CircuitBuilder(1);
            Affine t =
                    Affine.of(0).plus(-interval().middle()).times(1 / interval().radius());
            Affine sum = Affine.constant(0);
            double size = tolerance();
            for (int k = 1; k <= degree; k++) {
                double weight = Math.abs(coefficients[k]) + each;
                sum = sum.plus(coefficients[k], builder.power(t, ROOM, k - 1, each / weight));
                size += weight * Math.pow(ROOM, k);
            }
            return builder.build(
                    List.of(builder.product(t, ROOM, sum, size, each).plus(coefficients[0])));
        }

        /** By Newton's divided differences, multiplied out. */
        private double[] coefficients() {
            double[] nodes = chebyshevPoints(degree).toArray();
            double[] terms = Arrays.stream(nodes).map(this::target).toArray();
            for (int order = 1; order <= degree; order++) {
                for (int i = degree; i >= order; i--) {
                    terms[i] = (terms[i] - terms[i - 1]) / (nodes[i] - nodes[i - order]);
                }
            }
            for (int node = degree - 1; node >= 0; node--) {
                for (int i = node; i < degree; i++) {
                    terms[i] -= nodes[node] * terms[i + 1];
                }
            }
            return terms;
        }

        private double sampledError() {
            double[] coefficients = coefficients();
            return chebyshevPoints(CHECKS)
                    .map(t -> Math.abs(IntStream.rangeClosed(0, degree)
                                    .mapToDouble(k -> coefficients[k] * Math.pow(t, k))
                                    .sum()
                            - target(t)))
                    .max()
                    .orElseThrow();
        }

        /** The least error allowed, since a tolerance may be relative. */
        private double tolerance() {
            return chebyshevPoints(CHECKS)
                    .map(t -> task.tolerances().get(0).at(target(t)))
                    .min()
                    .orElseThrow();
        }

        private double target(double t) {
            return ((Target.Formulas) task.target())
                    .program()
                    .evaluate(new double[] {interval().at((t + 1) / 2)})[0];
        }

        private Interval interval() {
            return task.manifold().pieces().get(0).box().get(0);
        }

        private static DoubleStream chebyshevPoints(int gaps) {
            return IntStream.rangeClosed(0, gaps).mapToDouble(i -> Math.cos(Math.PI * i / gaps));
        }
    }
}
