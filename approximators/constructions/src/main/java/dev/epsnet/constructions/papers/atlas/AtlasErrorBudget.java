package dev.epsnet.constructions.papers.atlas;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.papers.GridResolution;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.TargetSample;
import dev.epsnet.proof.norm.HolderClass;
import dev.epsnet.proof.norm.ParameterJets;
import dev.epsnet.proof.norm.SmoothnessOrder;
import dev.epsnet.proof.sawtooth.SawtoothProduct;
import dev.epsnet.proof.taylormodel.IntervalJet;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.Arrays;
import java.util.List;

/**
 * The paper's own sizes. Each of some number of charts may err by a third of its part of the tolerance in each
 * sub-network. The derivatives of the charts' shares are sampled, so the sizes are estimates and certify nothing.
 */
final class AtlasErrorBudget {
    private static final int SITES = 20_000;

    private AtlasErrorBudget() {}

    /** {@code counted} is how many charts' errors are taken to add up. */
    static AtlasCircuit.AtlasSizing sizing(
            Task task,
            TangentAtlas charts,
            List<ChartShare> shares,
            long counted,
            GridResolution.FixedResolution fixed) {
        if (task.tolerances().stream().anyMatch(Tolerance::relative)) {
            throw new BadInputException("The paper's budget takes absolute tolerances only.");
        }
        SmoothnessOrder order = SmoothnessOrder.of(HolderClass.required(task));
        int dimension = charts.domain().dimension();
        double each =
                task.tolerances().stream().mapToDouble(Tolerance::amount).min().orElseThrow() / (3.0 * counted);
        double[] derivatives = derivatives(task, charts, shares, order.degree() + 1);
        double holder = order.holderConstant(derivatives[order.degree() + 1], derivatives[order.degree()], dimension);
        double blending = order.blending();
        int steps = fixed.steps()
                .orElseGet(() -> GridResolution.fewestSteps(
                        count -> blending * holder * order.remainder(dimension, 1.0 / count), each / 2));
        int teeth = GridResolution.fewestTeeth(
                dimension, steps, Arrays.copyOf(derivatives, order.degree() + 1), 0, each / 2);
        double ceiling = Arrays.stream(AtlasCircuit.ceilings(charts)).max().orElseThrow();
        double radius = charts.radius();
        double slope = Math.sqrt(dimension) * derivatives[1] / (2 * radius);
        double ramp = radius * (1 - radius / charts.reach().value()) * each / (slope * (Math.PI + 1));
        GridResolution resolution = new GridResolution(steps, fixed.teeth().orElse(teeth));
        return new AtlasCircuit.AtlasSizing(
                resolution,
                fixed.teeth().orElse(SawtoothProduct.of(each / ceiling).teeth()),
                Math.min(ramp, AtlasCircuit.AtlasSizing.of(charts, resolution).ramp()));
    }

    /** The largest derivative of each order that is seen in any share, on its unit cube. */
    private static double[] derivatives(Task task, TangentAtlas charts, List<ChartShare> shares, int degree) {
        TaylorSpace space = ParameterJets.space(charts.domain().dimension(), degree);
        // Code is fitted within a step, which must therefore be short.
        double steps = 64;
        List<double[]> found = task.workers().map(shares, share -> {
            double[] largest = new double[degree + 1];
            int stride = 1 + share.seeds().size() * shares.size() / SITES;
            for (int i = 0; i < share.seeds().size(); i += stride) {
                TargetSample seed = share.seeds().get(i);
                for (double[] coefficients :
                        share.at(seed.site(), seed.coordinates(), 2 * charts.radius() / steps, degree)) {
                    IntervalJet jet = IntervalJet.of(
                            space,
                            Arrays.stream(coefficients).mapToObj(Interval::of).toArray(Interval[]::new));
                    for (int monomial = 0; monomial < space.size(); monomial++) {
                        int order = space.degree(monomial);
                        largest[order] = Math.max(
                                largest[order], jet.derivative(monomial).magnitude() * Math.pow(steps, order));
                    }
                }
            }
            return largest;
        });
        return ManifoldDomain.spans(found).stream().mapToDouble(Interval::high).toArray();
    }
}
