package dev.epsnet.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Discs;
import dev.epsnet.api.circuit.Division;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Lattice;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.circuit.Regions;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Task;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever a plugin writes with a {@link CircuitBuilder} is proved, and no search of its network passes the bound. */
class PluginCircuitSoundnessTest {
    private static final double EPSILON = 0.02;
    private static final double TOLERANCE = 2e-5;
    private static final double SIZE = 1.1;
    private static final List<Interval> WIDE = List.of(new Interval(-9, 9));

    private enum Operation {
        SQUARE,
        PRODUCT,
        POWER,
        MAX,
        CLAMP,
        BLOCK,
        DIVISION,
        NEAREST,
        LATTICE,
        BALLS,
        BLEND
    }

    /** A value of the circuit, which stays within about [-1, 1], and the formula for which it stands. */
    private record Term(Affine value, String formula) {}

    @Property(seed = "1", tries = 60)
    void randomCircuitsAreProvedAndKeepTheirBounds(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        CircuitBuilder builder = new CircuitBuilder(1);
        Term term = random(builder, random, 2);
        assertSound(builder.build(List.of(term.value())), term.formula());
    }

    @ParameterizedTest
    @EnumSource
    void eachOperationIsProvedOfItsOwnFormulaAlone(Operation operation) {
        CircuitBuilder builder = new CircuitBuilder(1);
        Term term = apply(builder, operation, line(0.9, 0), line(-0.5, 0.3));
        Circuit circuit = builder.build(List.of(term.value()));
        assertSound(circuit, term.formula());
        assertThatThrownBy(() -> build(circuit, term.formula() + " + 0.021*exp(-(1000*(x - 0.37))^2)"))
                .hasMessageContaining("near x = 0.3");
    }

    @Test
    void aPatchThatIsNotZeroOutsideItsRegionIsNotProved() {
        CircuitBuilder builder = new CircuitBuilder(1);
        Family whole = Family.of(new Circuit(1, List.of(), List.of(0)));
        Gate gate = new Gate.Support(Discs.balls(List.of(new double[] {0}), 0.5), WIDE);
        Circuit circuit = builder.build(builder.patches(builder.inputs(), gate, List.of(whole)));
        assertThatThrownBy(() -> build(circuit, "x")).hasMessageContaining("The proof did not go through");
    }

    private static void assertSound(Circuit circuit, String formula) {
        Model model = build(circuit, formula);
        Certificate certificate = model.certificate();
        Certificate.Bound bound = certificate.bounds().get(0);
        assertThat(certificate.kind()).isEqualTo(Certificate.Kind.PROVED);
        Program target = Program.of(List.of("x"), List.of(formula));
        for (int side = -1; side <= 1; side++) {
            double push = side * 0.999 * certificate.distance();
            double[][] points = IntStream.rangeClosed(-500, 500)
                    .mapToObj(i -> new double[] {i / 500.0 + push})
                    .toArray(double[][]::new);
            for (double[][] values : List.of(model.predictLiterally(points), model.predict(points))) {
                double worst = IntStream.rangeClosed(-500, 500)
                        .mapToDouble(i -> Math.abs(values[i + 500][0] - target.evaluate(new double[] {i / 500.0})[0]))
                        .max()
                        .orElseThrow();
                assertThat(worst)
                        .as(formula)
                        .isLessThanOrEqualTo(
                                bound.value() - (side == 0 ? bound.parts().get("inputs") : 0));
            }
        }
    }

    private static Term random(CircuitBuilder builder, SplittableRandom random, int depth) {
        if (depth == 0) {
            return line(random.nextInt(-7, 8) / 10.0, random.nextInt(-2, 3) / 10.0);
        }
        Operation operation = Operation.values()[random.nextInt(Operation.values().length)];
        return apply(builder, operation, random(builder, random, depth - 1), random(builder, random, depth - 1));
    }

    private static Term line(double slope, double shift) {
        return new Term(Affine.of(0).times(slope).plus(shift), "(" + slope + ")*x + (" + shift + ")");
    }

    private static Term apply(CircuitBuilder builder, Operation operation, Term first, Term second) {
        Affine a = first.value();
        Affine b = second.value();
        List<Affine> scores = List.of(Affine.of(0), Affine.of(1));
        String hats = "0.4*max(0, 1 - abs(A + 1)) - 0.3*max(0, 1 - abs(A)) + 0.2*max(0, 1 - abs(A - 1))";
        Term term = switch (operation) {
            case SQUARE -> new Term(builder.square(a, SIZE, TOLERANCE), "A^2");
            case PRODUCT -> new Term(builder.product(a, SIZE, b, SIZE, TOLERANCE), "A*B");
            case POWER -> new Term(builder.power(a, SIZE, 5, TOLERANCE), "A^5");
            case MAX -> new Term(builder.clamp(builder.max(a, b), Interval.UNIT), "max(A, B)");
            case CLAMP -> new Term(builder.clamp(a, new Interval(-0.25, 0.5)), "min(0.5, max(-0.25, A))");
            case BLOCK -> {
                Circuit body = productBody();
                yield new Term(
                        Affine.of(builder.add(new Op.Block(List.of(builder.wire(a), builder.wire(b)), body, 1))),
                        "A*B");
            }
            case DIVISION -> {
                Affine quotient = new Division(new Interval(1.9, 4.1), TOLERANCE)
                        .quotients(builder, List.of(a), b.plus(3), 1, TOLERANCE)
                        .get(0);
                yield new Term(quotient, "A/(3 + B)");
            }
            case NEAREST -> {
                CircuitBuilder patch = new CircuitBuilder(2);
                Affine own = patch.clamp(patch.varyingSum(patch.inputs()), new Interval(-0.5, 1));
                Family family = patch.family(List.of(own), 2, i -> new double[] {1 - i, i, 0});
                yield gated(
                        builder, List.of(a, b), new Gate.Nearest(scores, 1e-3, WIDE), family, "max(-0.5, max(A, B))");
            }
            case LATTICE ->
                gated(
                        builder,
                        List.of(a.plus(1).times(0.5)),
                        new Gate.Support(new Lattice(1, 2, Double.POSITIVE_INFINITY), WIDE),
                        hats(2, 0),
                        hats);
            case BALLS -> {
                Regions balls = Discs.balls(List.of(new double[] {-1}, new double[] {0}, new double[] {1}), 1);
                yield gated(builder, List.of(a), new Gate.Support(balls, WIDE), hats(1, 1), hats);
            }
            case BLEND -> {
                CircuitBuilder patch = new CircuitBuilder(3);
                Affine lead = patch.varyingSum(patch.inputs());
                Family family =
                        patch.family(List.of(patch.varyingMultiple(patch.clamp(lead, new Interval(0, 1)))), 2, i ->
                                new double[] {1 - i, i, -1, 1, 0.5 - i});
                yield gated(
                        builder,
                        List.of(a, b),
                        new Gate.Blend(scores, List.of(1.0, 1.0), WIDE),
                        family,
                        "0.5*max(0, 1 + A - max(A, B)) - 0.5*max(0, 1 + B - max(A, B))");
            }
        };
        return new Term(
                term.value(),
                term.formula().replace("A", "(" + first.formula() + ")").replace("B", "(" + second.formula() + ")"));
    }

    private static Circuit productBody() {
        CircuitBuilder body = new CircuitBuilder(2);
        return body.build(List.of(body.product(Affine.of(0), SIZE, Affine.of(1), SIZE, TOLERANCE)));
    }

    /** Three hats, with their peaks where {@code steps * argument + shift} is 0, 1 and 2. */
    private static Family hats(int steps, int shift) {
        CircuitBuilder patch = new CircuitBuilder(1);
        Affine z = patch.varyingShift(Affine.of(0).times(steps));
        Affine hat = patch.relu(Affine.constant(1).plus(-1, patch.relu(z)).plus(-1, patch.relu(z.times(-1))));
        double[] heights = {0.4, -0.3, 0.2};
        return patch.family(List.of(patch.varyingMultiple(hat)), 3, i -> new double[] {shift - i, heights[i]});
    }

    private static Term gated(
            CircuitBuilder builder, List<Affine> arguments, Gate gate, Family family, String formula) {
        return new Term(builder.patches(arguments, gate, List.of(family)).get(0), formula);
    }

    private static Model build(Circuit circuit, String formula) {
        return Epsnet.builder()
                .threads(1)
                .plugin(new FixedCircuit(circuit))
                .create()
                .build(Problem.on(Manifolds.box(Manifolds.range("x", -1, 1)))
                        .target(formula)
                        .epsilon(EPSILON)
                        .construction("fixed"));
    }

    private record FixedCircuit(Circuit circuit) implements Plugin, Construction, Construction.Draft {
        @Override
        public String name() {
            return "fixed-circuit";
        }

        @Override
        public int apiVersion() {
            return API_VERSION;
        }

        @Override
        public List<Provider<Construction>> constructions() {
            return List.of(new Provider<>("fixed", "one given circuit", List.of(), settings -> this));
        }

        @Override
        public Optional<String> objection(Task task) {
            return Optional.empty();
        }

        @Override
        public Draft draft(Task task) {
            return this;
        }

        @Override
        public ProofMethod proofMethod() {
            return ProofMethod.CELLS;
        }
    }
}
