package dev.epsnet.proof;

import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import dev.epsnet.proof.bounds.UnprovedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a proof, or a part of one, has shown. It holds only if there are no misses.
 *
 * @param worst covers the error of each output on the domain; relative to the true value where the tolerance is
 * @param driftLimit how far every input may be off before some error could pass its tolerance
 * @param failure says what happened at the first miss
 */
record ProofFindings(List<ErrorBreakdown> worst, double driftLimit, List<Site> misses, String failure) {
    static ProofFindings none(int outputs) {
        return new ProofFindings(
                Collections.nCopies(outputs, ErrorBreakdown.NONE), Double.POSITIVE_INFINITY, List.of(), "");
    }

    /** Takes in that one output has this error, at a place where its true value is at least {@code unit} in size. */
    ProofFindings with(int output, ErrorBreakdown error, double unit, double tolerance) {
        List<ErrorBreakdown> worse = new ArrayList<>(worst);
        worse.set(
                output,
                worst.get(output)
                        .worse(ErrorBreakdown.NONE.plus(
                                Interval.ONE.dividedBy(unit).high(), error)));
        double spare = Rounding.sumDown(Rounding.productDown(tolerance, unit), -error.total());
        if (!(spare >= 0 && Double.isFinite(error.slope()))) {
            throw new UnprovedException("the errors add up to more than the tolerance");
        }
        double limit = error.slope() == 0 ? driftLimit : Math.min(driftLimit, spare / Rounding.inflate(error.slope()));
        return new ProofFindings(worse, limit, misses, failure);
    }

    ProofFindings limitedTo(double drift) {
        return new ProofFindings(worst, Math.min(driftLimit, drift), misses, failure);
    }

    ProofFindings withMiss(Site site, String reason) {
        return and(new ProofFindings(worst, driftLimit, List.of(site), reason));
    }

    ProofFindings and(ProofFindings other) {
        return new ProofFindings(
                IntStream.range(0, worst.size())
                        .mapToObj(output -> worst.get(output).worse(other.worst.get(output)))
                        .toList(),
                Math.min(driftLimit, other.driftLimit),
                Stream.concat(misses.stream(), other.misses.stream()).toList(),
                misses.isEmpty() ? other.failure : failure);
    }
}
