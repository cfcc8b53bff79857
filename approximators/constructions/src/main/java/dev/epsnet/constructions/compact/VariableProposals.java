package dev.epsnet.constructions.compact;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Site;
import dev.epsnet.constructions.compact.localfit.FeatureFrame;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.linalg.PrincipalComponents;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/**
 * Proposes linear maps of the coordinates as the variables of one polynomial for a whole manifold. Targets tend to be
 * simplest in the manifold's parameters, or in the cosine and sine of a periodic one, so the maps are fitted to those.
 */
final class VariableProposals {

    /** Of the lattice. Round: varying it changed no size. */
    private static final int SAMPLES = 500;

    /** A round limit on the time spent finding principal directions. */
    private static final int MOST_DIRECTIONS = 32;

    /**
     * Directions that spread less than this fraction of the widest are not read: they would magnify errors in inputs.
     * Round: varying it changed no size.
     */
    private static final double THINNEST = 1e-2;

    /**
     * A map that explains this much of a parameter's variance stands in for it. Such maps more than halved one network.
     * Round: varying it changed no size.
     */
    private static final double LEAST_EXPLAINED = 0.9999;

    /**
     * One that explains this much is still worth aligning a variable with, as on a tilted torus. Round: varying it
     * changed no size.
     */
    private static final double LEAST_ALIGNED = 0.3;

    /** A map adds nothing if others explain all but this fraction of its spread. Round: varying it changed no size. */
    private static final double NOISE = 1e-9;

    /** Weights below this fraction of a map's largest come from rounding. Round: varying it changed no size. */
    private static final double ROUNDING = 1e-13;

    private final ManifoldDomain domain;
    private final List<Site> sites;
    private final List<double[]> points;

    private VariableProposals(ManifoldDomain domain) {
        this.domain = domain;
        this.sites = domain.manifold().isConstrained()
                ? domain.spreadSites(SAMPLES, new SplittableRandom(0))
                : domain.cells().stream().flatMap(this::lattice).toList();
        this.points = sites.stream().map(domain::coordinates).toList();
    }

    /** Up to two sets: the parameters, if the coordinates show them all; and the frame's span, if that is narrow. */
    static List<List<Affine>> propose(ManifoldDomain domain, FeatureFrame frame) {
        VariableProposals variables = new VariableProposals(domain);
        List<List<Affine>> sets = new ArrayList<>();
        variables.parameters().ifPresent(sets::add);
        variables.span(frame).ifPresent(sets::add);
        return sets;
    }

    /** A regular lattice keeps the manifold's symmetries exact, and with them the zeros among the coefficients. */
    private Stream<Site> lattice(ParameterCell cell) {
        int dimension = domain.dimension();
        int side =
                2 * (int) Math.ceil(Math.pow((double) SAMPLES / domain.cells().size(), 1.0 / dimension) / 2);
        return IntStream.range(0, (int) Math.pow(side, dimension)).mapToObj(index -> {
            double[] fractions = new double[dimension];
            for (int axis = 0, rest = index; axis < dimension; axis++, rest /= side) {
                fractions[axis] = (rest % side + 0.5) / side;
            }
            return cell.at(fractions);
        });
    }

    private Optional<List<Affine>> parameters() {
        List<double[]> wanted = parameterValues();
        if (wanted.isEmpty() || wanted.size() > PackedDegrees.MAX_AXES) {
            return Optional.empty();
        }
        List<ProposedVariable> directions = wideDirections();
        List<Affine> fits = wanted.stream()
                .flatMap(values -> linearFit(values, directions, LEAST_EXPLAINED).stream())
                .map(ProposedVariable::withoutRounding)
                .toList();
        return fits.size() == wanted.size() ? Optional.of(fits) : Optional.empty();
    }

    private Optional<List<Affine>> span(FeatureFrame frame) {
        List<ProposedVariable> features =
                independent(frame.features().stream().map(this::sampled), PackedDegrees.MAX_AXES + 1);
        if (features.isEmpty() || features.size() > PackedDegrees.MAX_AXES) {
            return Optional.empty();
        }
        Stream<ProposedVariable> aligned =
                parameterValues().stream().flatMap(values -> linearFit(values, features, LEAST_ALIGNED).stream());
        return Optional.of(independent(Stream.concat(aligned, features.stream()), features.size()).stream()
                .map(ProposedVariable::withoutRounding)
                .toList());
    }

    /** At each site, about their means. A manifold of several pieces has no parameters that hold throughout. */
    private List<double[]> parameterValues() {
        List<double[]> values = new ArrayList<>();
        for (int axis = 0; domain.cells().size() == 1 && axis < domain.dimension(); axis++) {
            Parameter parameter = domain.piece(0).parameters().get(axis);
            double turn = 2 * Math.PI / parameter.range().width();
            List<DoubleUnaryOperator> views = parameter.periodic()
                    ? List.of(value -> Math.cos(turn * value), value -> Math.sin(turn * value))
                    : List.of(value -> turn * value);
            int along = axis;
            views.forEach(view -> values.add(centred(sites.stream()
                    .mapToDouble(site -> view.applyAsDouble(site.parameters()[along]))
                    .toArray())));
        }
        return values;
    }

    private List<ProposedVariable> wideDirections() {
        List<ProposedVariable> all = PrincipalComponents.directionsOf(points)
                .limit(MOST_DIRECTIONS)
                .map(direction -> sampled(Affine.dense(direction, 0)))
                .toList();
        return independent(
                all.stream()
                        .takeWhile(
                                each -> each.spread() >= THINNEST * all.get(0).spread()),
                all.size());
    }

    /** The least-squares fit of the values by orthonormal variables, if it explains that fraction of their variance. */
    private Optional<ProposedVariable> linearFit(double[] values, List<ProposedVariable> basis, double fraction) {
        ProposedVariable sum = new ProposedVariable(Affine.constant(0), new double[values.length]);
        for (ProposedVariable variable : basis) {
            sum = sum.plus(Vectors.dot(values, variable.values()), variable);
        }
        return Optional.of(sum)
                .filter(found -> Vectors.dot(found.values(), values) >= fraction * Vectors.dot(values, values));
    }

    /** Up to that many orthonormal variables, by Gram and Schmidt's method. */
    private static List<ProposedVariable> independent(Stream<ProposedVariable> proposedVariables, int most) {
        List<ProposedVariable> basis = new ArrayList<>();
        proposedVariables.takeWhile(variable -> basis.size() < most).forEachOrdered(variable -> {
            ProposedVariable left = variable;
            for (ProposedVariable earlier : basis) {
                left = left.plus(-Vectors.dot(left.values(), earlier.values()), earlier);
            }
            if (left.spread() > NOISE * variable.spread()) {
                basis.add(left.times(1 / left.spread()));
            }
        });
        return basis;
    }

    private ProposedVariable sampled(Affine map) {
        return new ProposedVariable(
                map, centred(points.stream().mapToDouble(map::at).toArray()));
    }

    private static double[] centred(double[] values) {
        double mean = Arrays.stream(values).average().orElseThrow();
        return Arrays.stream(values).map(value -> value - mean).toArray();
    }

    /** A map of the coordinates, and its values at the sites about their mean. */
    private record ProposedVariable(Affine map, double[] values) {
        double spread() {
            return Math.sqrt(Vectors.dot(values, values));
        }

        ProposedVariable times(double factor) {
            return new ProposedVariable(map.times(factor), MathArrays.scale(factor, values));
        }

        ProposedVariable plus(double factor, ProposedVariable other) {
            return new ProposedVariable(
                    map.plus(factor, other.map), MathArrays.ebeAdd(values, other.times(factor).values));
        }

        Affine withoutRounding() {
            double largest = IntStream.range(0, map.size())
                    .mapToDouble(term -> Math.abs(map.weight(term)))
                    .max()
                    .orElse(0);
            Affine.Sum sum = new Affine.Sum();
            IntStream.range(0, map.size())
                    .filter(term -> Math.abs(map.weight(term)) > ROUNDING * largest)
                    .forEach(term -> sum.add(map.weight(term), Affine.of(map.wire(term))));
            return sum.toAffine();
        }
    }
}
