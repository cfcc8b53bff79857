package dev.epsnet.proof;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.domain.Site;
import java.util.List;

/** The end of a check of a network's error. */
public sealed interface ErrorVerdict {
    /** The network is within tolerance, in the sense of the certificate's kind. */
    sealed interface Certified extends ErrorVerdict permits CompletedProof, Unproved {
        Certificate certificate();

        /** The same, but claiming nothing of inputs that are farther off than that. */
        Certified within(double distance);
    }

    /** A certificate that rests on a search or on assumptions. Only a {@link CompletedProof} carries one that is proved. */
    record Unproved(Certificate certificate) implements Certified {
        public Unproved {
            if (certificate.kind() == Certificate.Kind.PROVED) {
                throw new IllegalArgumentException("only the prover makes a proved certificate");
            }
        }

        @Override
        public Unproved within(double distance) {
            return new Unproved(new Certificate(
                    certificate.kind(),
                    certificate.bounds(),
                    Math.min(distance, certificate.distance()),
                    certificate.assumptions(),
                    certificate.bands()));
        }
    }

    /**
     * It was not shown to be.
     *
     * @param reason a clause that says why
     * @param misses places where a more accurate network would help; none if the trouble lies elsewhere
     */
    record Failed(String reason, List<Site> misses) implements ErrorVerdict {}
}
