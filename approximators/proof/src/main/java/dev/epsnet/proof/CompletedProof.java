package dev.epsnet.proof;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Task;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A proof that went through, which only the {@link ErrorProver} can make. It gives a certificate for each distance up to a limit. */
public final class CompletedProof implements ErrorVerdict.Certified {
    private static final List<String> ASSUMPTIONS = List.of(
            "Java's Math functions keep their documented error bounds, with a margin of 3.5 ulp.",
            "The bound holds wherever the target is defined.");

    private final Task task;
    private final ProofFindings findings;
    private final Precision precision;
    private final double distance;

    /** Claims nearly all of the distance. The rest lets the claim be proved again where Math differs in the last place. */
    CompletedProof(Task task, ProofFindings findings, Precision precision) {
        this(task, findings, precision, Wording.rounded(0.99 * findings.driftLimit(), 2, RoundingMode.FLOOR));
    }

    private CompletedProof(Task task, ProofFindings findings, Precision precision, double distance) {
        this.task = task;
        this.findings = findings;
        this.precision = precision;
        this.distance = distance;
    }

    /** The proof for inputs that are off by just that distance, unless it does not reach so far. */
    public Optional<CompletedProof> at(double wanted) {
        return wanted >= 0 && wanted <= findings.driftLimit()
                ? Optional.of(new CompletedProof(task, findings, precision, wanted))
                : Optional.empty();
    }

    @Override
    public CompletedProof within(double limit) {
        return at(Math.min(distance, limit)).orElseThrow();
    }

    @Override
    public Certificate certificate() {
        List<Certificate.Bound> bounds = new ArrayList<>();
        for (Tolerance tolerance : task.tolerances()) {
            ErrorBreakdown worst = findings.worst().get(bounds.size());
            double bound = Math.min(tolerance.amount(), worst.within(distance));
            Map<String, Double> parts = new LinkedHashMap<>();
            parts.put("polynomial", worst.polynomial());
            parts.put("squares", worst.squares());
            parts.put("rounding", worst.rounding());
            parts.put("inputs", Math.max(0, bound - worst.total()));
            bounds.add(new Certificate.Bound(bound, tolerance.relative(), parts));
        }
        String arithmetic = "The network runs in IEEE 754 " + precision.label() + ", with its sums in any order.";
        if (task.target() instanceof Target.Formulas) {
            return new Certificate(
                    Certificate.Kind.PROVED,
                    bounds,
                    distance,
                    Stream.concat(Stream.of(arithmetic), ASSUMPTIONS.stream()).toList());
        }
        FunctionClass declared = task.functionClass().orElseThrow();
        String membership = "The code computes a function of smoothness " + Wording.number(declared.smoothness())
                + " and norm at most " + Wording.number(declared.norm().orElseThrow())
                + ", with each range scaled to [0, 1].";
        return new Certificate(Certificate.Kind.CONDITIONAL, bounds, distance, List.of(membership, arithmetic));
    }
}
