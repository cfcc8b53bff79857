package dev.epsnet.runtime.internal.model;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.primitives.Booleans;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.Training;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.formula.RampPlan;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.geometry.DomainMembership;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldExtent;
import dev.epsnet.manifolds.geometry.ProbePoint;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.ProofPlan;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A model that was built for a problem, on its manifold. */
public final class BuiltModel extends StoredModel {
    private static final int POINTS_PER_JOB = 256;

    private final Problem problem;
    private final ProofPlan proof;
    private final RampPlan ramps;
    private final ManifoldDomain domain;
    private final Supplier<DomainMembership> membership = Suppliers.memoize(this::membership);

    /** A model whose target has no conditions. */
    public BuiltModel(
            ModelContents contents,
            Problem problem,
            ProofPlan proof,
            Manifold manifold,
            Backbone backbone,
            Activation activation,
            Workers workers) {
        this(contents, problem, proof, RampPlan.NONE, manifold, backbone, activation, workers);
    }

    public BuiltModel(
            ModelContents contents,
            Problem problem,
            ProofPlan proof,
            RampPlan ramps,
            Manifold manifold,
            Backbone backbone,
            Activation activation,
            Workers workers) {
        super(contents, manifold.inputs(), backbone, activation, workers);
        this.problem = problem;
        this.proof = proof;
        this.ramps = ramps;
        this.domain = new ManifoldDomain(manifold);
    }

    @Override
    public Problem problem() {
        return problem;
    }

    @Override
    public Optional<Training> training() {
        return Optional.empty();
    }

    public ProofPlan proof() {
        return proof;
    }

    public RampPlan ramps() {
        return ramps;
    }

    /** The target that the network was built for, if the model {@linkplain #keepsTarget keeps it}. */
    public Target target() {
        return TargetReader.of(problem, manifold(), branched -> branched.ramped(ramps));
    }

    public Manifold manifold() {
        return domain.manifold();
    }

    /** Whether the target was formulas. One that was code left only its outputs' names. */
    public boolean keepsTarget() {
        return problem.spec().find("target").isPresent();
    }

    public List<Tolerance> tolerances() {
        return problem.targets(outputs(), UnaryOperator.identity()).tolerances();
    }

    @Override
    public List<Interval> inputBounds() {
        return ManifoldExtent.of(domain).inputs();
    }

    @Override
    public double[][] samplePoints(int count, SplittableRandom random) {
        return ProbePoint.spreadInputs(manifold(), count, random);
    }

    @Override
    boolean[] covers(double[][] points) {
        DomainMembership test = membership.get();
        return Booleans.concat(workers()
                .map(
                        Lists.partition(Arrays.asList(points), POINTS_PER_JOB),
                        some -> test.contains(some.toArray(double[][]::new)))
                .toArray(boolean[][]::new));
    }

    private DomainMembership membership() {
        double distance = certificate().distance();
        return keepsTarget()
                ? new DomainMembership(new TargetFunction(domain, target()), distance)
                : new DomainMembership(domain, distance);
    }
}
