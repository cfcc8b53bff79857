package dev.epsnet.constructions.papers.atlas;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Interval;
import dev.epsnet.constructions.papers.covering.TangentAnchor;
import dev.epsnet.manifolds.geometry.ManifoldTangents;
import dev.epsnet.manifolds.geometry.NearestPointDescent;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.manifolds.geometry.TargetSample;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.proof.norm.ParameterJets;
import dev.epsnet.proof.taylormodel.IntervalJet;
import dev.epsnet.proof.taylormodel.JetArithmetic;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.DecompositionSolver;
import org.hipparchus.linear.LUDecomposition;
import org.hipparchus.util.MathArrays;

/**
 * One chart's share of the target, as a function on the unit cube: the target times the chart's bump, over the sum of
 * all the bumps. A bump is {@code (1 - distance² / innerRadius²)} to a power that makes it as smooth as the class.
 */
final class ChartShare {
    /** A site this many steps from a node is as good as the node, since its polynomial is moved there. */
    private static final double NEAR_ENOUGH = 1e-3;

    private final TangentAtlas charts;
    private final TangentAnchor anchor;
    private final ParameterJets jets;
    private final int bumpPower;

    /** From this centre to each one whose bump meets this one's. The first is this centre itself. */
    private final List<double[]> neighbours;

    /** The samples in the ball, each with its tangential coordinates in place of its own. */
    private final List<TargetSample> seeds;

    ChartShare(TangentAtlas charts, TangentAnchor anchor, TargetFunction function, int bumpPower) {
        this.charts = charts;
        this.anchor = anchor;
        this.jets = new ParameterJets(function);
        this.bumpPower = bumpPower;
        this.neighbours = charts.anchors().stream()
                .filter(other -> MathArrays.distance(other.centre(), anchor.centre()) < 2 * charts.innerRadius())
                .map(other -> MathArrays.ebeSubtract(other.centre(), anchor.centre()))
                .sorted(Comparator.comparingDouble(MathArrays::safeNorm))
                .toList();
        this.seeds = charts.samples().stream()
                .filter(sample ->
                        Vectors.squaredDistance(sample.coordinates(), anchor.centre()) < Math.pow(charts.radius(), 2))
                .map(sample ->
                        new TargetSample(sample.site(), anchor.tangential(sample.coordinates()), sample.values()))
                .toList();
    }

    List<TargetSample> seeds() {
        return seeds;
    }

    /** Each output's Taylor coefficients at a node of the grid, in steps from it. */
    List<double[]> at(int[] node, int steps, int degree) {
        double step = 2 * charts.radius() / steps;
        double[] origin = Arrays.stream(node)
                .mapToDouble(count -> count * step - charts.radius())
                .toArray();
        Site site = new NearestPointDescent(charts.domain(), anchor::tangential)
                .fromNearest(origin, seeds, NEAR_ENOUGH * step);
        // A node beyond the manifold's edge takes the polynomial of the nearest site, if its hat reaches that far.
        boolean reaches = MathArrays.distance(anchor.tangential(charts.domain().coordinates(site)), origin)
                < Math.sqrt(node.length) * step;
        return reaches ? at(site, origin, step, degree) : zero(degree);
    }

    /** The polynomials that agree with the share at the site to that degree, in steps from an origin in the tangent space. */
    List<double[]> at(Site site, double[] origin, double step, int degree) {
        Interruption.check();
        Site regular = TangentAnchor.at(charts.domain(), site).site();
        if (MathArrays.distance(charts.domain().coordinates(regular), anchor.centre()) >= charts.innerRadius()) {
            return zero(degree);
        }
        TaylorSpace space = ParameterJets.space(origin.length, degree);
        JetArithmetic arithmetic = JetArithmetic.of(space);
        List<Interval> strides = strides(regular, step);
        List<IntervalJet> offset = new ArrayList<>();
        for (IntervalJet coordinate : jets.coordinates(
                arithmetic, site.piece(), ParameterJets.variables(space, ParameterCell.of(regular), strides))) {
            offset.add(coordinate.plus(-anchor.centre()[offset.size()]));
        }
        IntervalJet weight = weight(arithmetic, offset);
        DecompositionSolver toChart = toChart(offset, origin, step, degree);
        List<double[]> polynomials = new ArrayList<>();
        for (IntervalJet output : jets.outputs(ParameterCell.of(regular), strides, degree)) {
            double[] inParameters = output.times(weight).middles(space.size(degree));
            if (!Vectors.isFinite(inParameters)) {
                throw new BadInputException("The target has no derivatives of order " + degree + " at "
                        + charts.domain().describe(site) + ". Name a class of lower order.");
            }
            polynomials.add(
                    toChart.solve(new ArrayRealVector(inParameters, false)).toArray());
        }
        return polynomials;
    }

    private List<double[]> zero(int degree) {
        return Collections.nCopies(
                jets.function().target().outputs().size(),
                new double[ParameterJets.space(anchor.frame().length, degree).size(degree)]);
    }

    /** The change in each parameter that moves the point by about a step. */
    private List<Interval> strides(Site site, double step) {
        double[][] tangents = ManifoldTangents.at(charts.domain(), site);
        List<Interval> box = charts.domain().piece(site.piece()).box();
        return IntStream.range(0, tangents.length)
                .mapToObj(axis ->
                        Interval.of(Math.min(box.get(axis).width() / 8, step / MathArrays.safeNorm(tangents[axis]))))
                .toList();
    }

    /** This chart's part of the partition of unity. */
    private IntervalJet weight(JetArithmetic arithmetic, List<IntervalJet> offset) {
        double perSquare = 1 / Math.pow(charts.innerRadius(), 2);
        IntervalJet squared = offset.stream()
                .map(each -> each.times(each))
                .reduce((a, b) -> a.plus(1, b))
                .orElseThrow();
        double[] place =
                offset.stream().mapToDouble(each -> each.value().middle()).toArray();
        List<IntervalJet> bumps = neighbours.stream()
                .filter(centre -> centre == neighbours.get(0) || Vectors.squaredDistance(centre, place) * perSquare < 1)
                .map(centre -> squared.plus(
                        -2, IntervalJet.of(Affine.dense(centre, -Vectors.dot(centre, centre) / 2), offset)))
                .map(distance -> arithmetic.power(distance.times(-perSquare).plus(1), Interval.of(bumpPower)))
                .toList();
        return arithmetic.apply(
                Operator.DIVIDE,
                bumps.get(0),
                bumps.stream().reduce((a, b) -> a.plus(1, b)).orElseThrow());
    }

    /** Solves for the polynomial in the chart's coordinates that has a given expansion in the parameters. */
    private DecompositionSolver toChart(List<IntervalJet> offset, double[] origin, double step, int degree) {
        TaylorSpace space = offset.get(0).space();
        List<IntervalJet> chart = IntStream.range(0, origin.length)
                .mapToObj(axis -> IntervalJet.of(Affine.dense(anchor.frame()[axis], -origin[axis]), offset)
                        .times(1 / step))
                .toList();
        List<IntervalJet> monomials = new ArrayList<>(List.of(IntervalJet.of(space, Interval.ONE)));
        for (int i = 1; i < space.size(degree); i++) {
            monomials.add(monomials.get(space.parent(i)).times(chart.get(space.firstAxis(i))));
        }
        double[][] columns = monomials.stream()
                .map(monomial -> monomial.middles(monomials.size()))
                .toArray(double[][]::new);
        return new LUDecomposition(new Array2DRowRealMatrix(columns, false).transpose(), 0).getSolver();
    }
}
