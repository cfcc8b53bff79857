package dev.epsnet.proof.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.proof.rewrite.FormulaSimplifier;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ranges on a cube that constraints cut down. */
class ConstrainedRangesTest {
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "f");

    private static ManifoldDomain domain(int dimension, String... slacks) {
        List<String> names = NAMES.subList(0, dimension);
        Piece piece = new Piece(
                names.stream()
                        .map(name -> new Parameter(name, Interval.UNIT, false))
                        .toList(),
                Program.of(names, names),
                Optional.of(Program.of(names, List.of(slacks))));
        return new ManifoldDomain(() -> List.of(piece));
    }

    private static Interval searched(ManifoldDomain domain, Program formula, GraphRanges.SearchEffort effort) {
        CoordinateBounds coordinates = new CoordinateBounds(domain);
        FormulaGraph graph = FormulaSimplifier.graph(formula, coordinates);
        return GraphRanges.searched(coordinates, graph, effort)
                .searched(graph.outputs().get(0), effort, 2);
    }

    @ParameterizedTest
    @CsvSource({
        "5, 1 - a^2 - b^2 - c^2 - d^2 - f^2, a^2 + b^2 + c^2 + d^2 + f^2, 1",
        "2, 1 - a^2 - b^2,                   3*a + 4*b,                   5",
        "2, a^2 + b^2 - 0.25,                -a^2 - 2*b^2,                -0.25",
        "3, 0.5 - a - b - c,                 exp(a + b + c),              1.6487212707",
        "2, sqrt(a) - 0.5,                   b - a,                       0.75"
    })
    void aMaximumOnTheBoundaryIsFoundClosely(int dimension, String slack, String formula, double maximum) {
        Program program = Program.of(NAMES.subList(0, dimension), List.of(formula));

        assertThat(searched(domain(dimension, slack), program, GraphRanges.SearchEffort.THOROUGH)
                        .high())
                .isBetween(maximum, maximum + 0.05 * Math.abs(maximum));
    }

    @Test
    void rangesHoldAtAndNearRandomBoundaries() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 30; trial++) {
            ManifoldDomain domain = domain(3, "0.4 + " + formula(random), "0.6 + " + formula(random));
            Program program = Program.of(
                    NAMES.subList(0, 3), List.of("sin(" + formula(random) + ")*exp(" + formula(random) + ") + a"));
            Interval range = searched(domain, program, GraphRanges.SearchEffort.QUICK);

            assertThat(domain.spreadSites(2000, random))
                    .as("trial %d", trial)
                    .allMatch(site -> range.widen(1e-12).contains(program.evaluate(site.parameters())[0]));
        }
    }

    private static String formula(SplittableRandom random) {
        return "%s*a + %s*b*c + %s*b^2 + %s*sin(3*c - a) + %s*abs(a - b)"
                .formatted(random.doubles(5, -1, 1).boxed().toArray());
    }
}
