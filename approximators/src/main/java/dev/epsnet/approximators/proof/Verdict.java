package dev.epsnet.approximators.proof;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.domain.Site;
import java.util.List;

/** The end of a check of a network's error. */
public sealed interface Verdict {
    /** The network is within tolerance, in the sense of the certificate's kind. */
    record Certified(Certificate certificate) implements Verdict {}

    /**
     * It was not shown to be.
     *
     * @param reason a clause that says why
     * @param misses places where a more accurate network would help; none if the trouble lies elsewhere
     */
    record Failed(String reason, List<Site> misses) implements Verdict {}
}
