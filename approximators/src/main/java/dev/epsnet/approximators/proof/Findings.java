package dev.epsnet.approximators.proof;

import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.approximators.bounds.Discrepancy;
import dev.epsnet.approximators.bounds.UnprovedException;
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
record Findings(List<Discrepancy> worst, double driftLimit, List<Site> misses, String failure) {
    static Findings none(int outputs) {
        return new Findings(Collections.nCopies(outputs, Discrepancy.NONE), Double.POSITIVE_INFINITY, List.of(), "");
    }

    /** Takes in that one output has this error, at a place where its true value is at least {@code unit} in size. */
    Findings with(int output, Discrepancy error, double unit, double tolerance) {
        List<Discrepancy> worse = new ArrayList<>(worst);
        worse.set(
                output,
                worst.get(output)
                        .worse(Discrepancy.NONE.plus(
                                Interval.ONE.dividedBy(unit).high(), error)));
        double spare = Rounding.sumDown(Rounding.productDown(tolerance, unit), -error.total());
        if (!(spare >= 0 && Double.isFinite(error.slope()))) {
            throw new UnprovedException("the errors add up to more than the tolerance");
        }
        double limit = error.slope() == 0 ? driftLimit : Math.min(driftLimit, spare / Rounding.inflate(error.slope()));
        return new Findings(worse, limit, misses, failure);
    }

    Findings limitedTo(double drift) {
        return new Findings(worst, Math.min(driftLimit, drift), misses, failure);
    }

    Findings withMiss(Site site, String reason) {
        return and(new Findings(worst, driftLimit, List.of(site), reason));
    }

    Findings and(Findings other) {
        return new Findings(
                IntStream.range(0, worst.size())
                        .mapToObj(output -> worst.get(output).worse(other.worst.get(output)))
                        .toList(),
                Math.min(driftLimit, other.driftLimit),
                Stream.concat(misses.stream(), other.misses.stream()).toList(),
                misses.isEmpty() ? other.failure : failure);
    }
}
