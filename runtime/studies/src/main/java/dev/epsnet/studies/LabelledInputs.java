package dev.epsnet.studies;

import com.google.common.primitives.Doubles;
import dev.epsnet.api.domain.Site;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ProbePoint;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.manifolds.geometry.TargetSample;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.hipparchus.util.MathArrays;

/** Inputs of a network, with the target's true values at each. */
public record LabelledInputs(double[][] inputs, double[][] values) {
    /** Random ones, which fill a tube if the manifold is one. */
    public static LabelledInputs random(TargetFunction function, int count, SplittableRandom random) {
        ManifoldDomain domain = function.domain();
        return of(
                function,
                domain.randomSites(random)
                        .limit(count)
                        .map(site -> ProbePoint.random(domain, site, random))
                        .toList());
    }

    /** Evenly spread ones, which in a tube lie where a network is likely to do worst. */
    public static LabelledInputs searching(TargetFunction function, int count, SplittableRandom random) {
        return of(function, ProbePoint.spread(function.domain(), count, random));
    }

    /** Those on the manifold itself at the sites. */
    public static LabelledInputs at(TargetFunction function, List<Site> sites) {
        return of(
                function,
                sites.stream().map(site -> new ProbePoint(site, new double[0])).toList());
    }

    private static LabelledInputs of(TargetFunction function, List<ProbePoint> probes) {
        double[][] inputs = new double[probes.size()][];
        double[][] values = new double[probes.size()][];
        for (int i = 0; i < inputs.length; i++) {
            TargetSample sample = function.at(probes.get(i).site());
            inputs[i] = probes.get(i).inputs(function.domain().manifold(), sample.coordinates());
            values[i] = sample.values();
        }
        return new LabelledInputs(inputs, values);
    }

    /** One entry of each row. */
    public static double[] column(double[][] rows, int column) {
        return Arrays.stream(rows).mapToDouble(row -> row[column]).toArray();
    }

    /** The largest difference between the predictions and the values, in any output. It is NaN if any is. */
    double largestError(double[][] predictions) {
        return MathArrays.distanceInf(Doubles.concat(predictions), Doubles.concat(values));
    }
}
