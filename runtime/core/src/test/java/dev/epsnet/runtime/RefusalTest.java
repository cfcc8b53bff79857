package dev.epsnet.runtime;

import static dev.epsnet.runtime.Manifolds.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Precision;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A refusal names its cause, and all that it offers builds. */
class RefusalTest {
    private static final Epsnet EPSNET = Epsnet.create();
    private static final Problem ON_LINE = Problem.on(Manifolds.box(range("x", 0, 1)));

    @Test
    void anOfferBuildsWithTheSameOptionsAndWithinTheWeightsNamed() {
        Problem wave = ON_LINE.target("sin(9*x)").epsilon(1.23456e-9);
        assertOfferBuilds(wave, BuildOptions.DEFAULTS.withMaxWeights(300));
        assertOfferBuilds(wave, BuildOptions.DEFAULTS.withPrecision(Precision.FLOAT32));
        assertOfferBuilds(wave.epsilon(1e-20), BuildOptions.DEFAULTS.withCertificate(Certificate.Kind.SAMPLED));
    }

    @Test
    void eachOutputIsOfferedItsOwnEpsilon() {
        Problem problem = ON_LINE.target("p", "sin(x)")
                .target("q", "exp(x)")
                .epsilon("p", Tolerance.absolute(2e-18))
                .epsilon("q", Tolerance.relative(7e-17));
        Matcher offer = find(
                "epsilon of (\\S+) for 'p', (\\S+) \\(relative\\) for 'q' can",
                refusal(problem, BuildOptions.DEFAULTS));

        Model model = EPSNET.build(problem.epsilon("p", Tolerance.absolute(Double.parseDouble(offer.group(1))))
                .epsilon("q", Tolerance.relative(Double.parseDouble(offer.group(2)))));
        assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
    }

    @Test
    void aFailedProofGetsAnOfferAndSamplingIsSuggestedOnlyWhereItWorks() {
        // Intervals cannot see that x^x tends to 1 at 0.
        Problem problem = ON_LINE.target("x^x").epsilon(1e-2).construction("compact");

        assertThat(assertOfferBuilds(problem, BuildOptions.DEFAULTS))
                .contains("The proof did not go through", "--certificate sampled");
        assertThat(refusal(problem, BuildOptions.DEFAULTS.withMaxWeights(20))).doesNotContain("sampled");
    }

    @Test
    void theCauseThatComposeGivesComesFirst() {
        Problem problem = ON_LINE.target("sin(9*x)*exp(x)").epsilon(1e-9);
        BuildOptions small = BuildOptions.DEFAULTS.withMaxWeights(100);
        String own = refusal(problem.construction("compose"), small);

        assertThat(refusal(problem, small))
                .startsWith(own.substring(0, own.indexOf(" An epsilon")))
                .contains("With compact:");
    }

    @Test
    void compactIsTriedOnlyBrieflyOnceComposeHasAnOffer() {
        assertThat(assertOfferBuilds(ON_LINE.target("sin(9*x)").epsilon(1e-14), BuildOptions.DEFAULTS))
                .contains("--construction compact tries for longer");
    }

    @Test
    void aCreaseThatPatchesCannotFollowIsNamed() {
        Problem problem = Problem.on(Manifolds.box(range("x", 0, 1), range("y", 0, 1)))
                .target("abs(x + y - 0.7)")
                .epsilon(1e-8)
                .construction("compact");
        Matcher place = find(
                "near x = (\\S+), y = (\\S+)\\.( |$)", refusal(problem, BuildOptions.DEFAULTS.withMaxWeights(3_000)));

        assertThat(Double.parseDouble(place.group(1)) + Double.parseDouble(place.group(2)))
                .isBetween(0.45, 0.95);
    }

    private static String assertOfferBuilds(Problem problem, BuildOptions options) {
        String refusal = refusal(problem, options);
        Matcher offer = find("epsilon of (\\S+) can be reached, with at most (\\S+) weight", refusal);
        Model model = EPSNET.build(problem.epsilon(Double.parseDouble(offer.group(1))), options);
        assertThat(model.size().weights())
                .isLessThanOrEqualTo(Long.parseLong(offer.group(2).replace(",", "")));
        return refusal;
    }

    private static String refusal(Problem problem, BuildOptions options) {
        return catchThrowableOfType(OutOfReachException.class, () -> EPSNET.build(problem, options))
                .getMessage();
    }

    private static Matcher find(String pattern, String refusal) {
        Matcher matcher = Pattern.compile(pattern).matcher(refusal);
        assertThat(matcher.find()).as(refusal).isTrue();
        return matcher;
    }
}
