package dev.epsnet.cli;

import static java.util.stream.Collectors.joining;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.Training;
import dev.epsnet.api.Verification;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.spec.Spec;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Models in plain words. */
final class ModelSummary {
    private static final int DIGITS = 3;

    private final StringBuilder text = new StringBuilder();
    private final Model model;

    private ModelSummary(Model model, String headline) {
        this.model = model;
        text.append(headline.replace('\n', ' ')).append('\n');
    }

    static String ofBuild(Model model, Path file) {
        return new ModelSummary(
                                model,
                                (model.training().isPresent() ? "Fitted " : "Built ") + file + ", " + purpose(model))
                        .essentials()
                        .text
                + "To use it: epsnet predict " + file + " POINTS.csv\n";
    }

    static String ofInspection(Model model, Path file) {
        return new ModelSummary(model, file + " is " + purpose(model))
                .essentials()
                .details()
                .text
                .toString();
    }

    static String ofVerification(Model model, Path file, Verification verification) {
        ModelSummary summary =
                new ModelSummary(model, "Verified " + file + ", " + purpose(model)).errors(verification.certificate());
        summary.line(
                "Literal run",
                (model.training().isPresent() ? "agrees with the fast evaluator to " : "largest error ")
                        + Wording.list(verification.literalErrors().stream()
                                .map(ModelSummary::roundedUp)
                                .toList()) + " at " + Wording.count(verification.points()) + " sample points");
        return summary.text.toString();
    }

    /** The lines for another certificate than the model's own, such as that of an export. */
    static String ofCertificate(Model model, String headline, Certificate certificate) {
        return new ModelSummary(model, headline).errors(certificate).text.toString();
    }

    private static String purpose(Model model) {
        return "a network that computes " + Wording.list(model.outputs()) + " from " + Wording.list(model.inputs())
                + ".";
    }

    private ModelSummary essentials() {
        NetworkSize size = model.size();
        Recipe recipe = model.recipe();
        model.training().ifPresent(this::scores);
        errors(model.certificate());
        line(
                "Size",
                Wording.count(size.weights(), "weight", "weights") + ", "
                        + Wording.count(size.neurons(), "neuron", "neurons") + ", "
                        + Wording.count(size.depth(), "layer", "layers"));
        long patches = model.circuit().patchCount();
        line(
                "Made with",
                named(recipe.construction()) + (patches > 1 ? " (" + Wording.count(patches) + " patches)" : "") + ", "
                        + named(recipe.backbone()) + ", " + named(recipe.activation())
                        + recipe.functionClass()
                                .map(choice -> ", " + named(choice))
                                .orElse(""));
        lines("Details", DetailWording.lines(recipe.details()));
        return this;
    }

    private void scores(Training training) {
        line(
                "Data",
                Wording.count(training.rows(), "row", "rows")
                        + (training.groups() < training.rows()
                                ? " in " + Wording.count(training.groups(), "group", "groups")
                                : "")
                        + "; judged on " + Wording.count(training.heldOutRows()) + " held-out rows"
                        + (training.refitted() ? ", and then fitted to all" : ""));
        for (int output = 0; output < model.outputs().size(); output++) {
            Training.Score score = training.scores().get(output);
            line(
                    output == 0 ? "RMS error" : "",
                    ofOutput(output) + Wording.number(score.error(), DIGITS) + ", against "
                            + Wording.number(score.linear(), DIGITS) + " for a linear model, "
                            + Wording.number(score.neighbours(), DIGITS) + " for nearest neighbours and "
                            + Wording.number(score.constant(), DIGITS) + " for the mean");
        }
    }

    private ModelSummary errors(Certificate certificate) {
        boolean isFitted = certificate.kind() == Certificate.Kind.STATISTICAL;
        boolean isGuarantee = certificate.kind() != Certificate.Kind.SAMPLED;
        for (int output = 0; output < model.outputs().size(); output++) {
            Certificate.Bound bound = certificate.bounds().get(output);
            line(
                    output > 0 ? "" : isFitted ? "Likely error" : "Worst error",
                    ofOutput(output)
                            + (isGuarantee ? "at most " : "")
                            + roundedUp(bound.value())
                            + (bound.relative() ? " of the true value" : ""));
        }
        line("Certificate", certificate.kind().label() + ": " + meaning(certificate.kind()));
        line(
                "Covers",
                isFitted
                        ? "rows like the data; in_domain says whether a row is near it"
                        : "the domain, and inputs that are each within " + Wording.number(certificate.distance(), 2)
                                + " of it");
        lines("Except where", certificate.bands());
        return this;
    }

    private ModelSummary details() {
        Certificate certificate = model.certificate();
        for (int output = 0; output < model.outputs().size(); output++) {
            Map<String, Double> parts = certificate.bounds().get(output).parts();
            if (!parts.isEmpty()) {
                line(
                        output == 0 ? "Error parts" : "",
                        ofOutput(output)
                                + parts.entrySet().stream()
                                        .map(part -> part.getKey() + " " + Wording.number(part.getValue(), 2))
                                        .collect(joining(", ")));
            }
        }
        lines("Assumes", certificate.assumptions());
        line("Top weight", Wording.number(model.size().largestWeight(), DIGITS));
        return model.training().isPresent() ? this : problem();
    }

    private ModelSummary problem() {
        Spec problem = model.problem().spec();
        line(
                "Manifold",
                model.recipe().manifold().name() + " "
                        + Wording.quote(model.recipe().manifold().options().toString()));
        lines(
                "Target",
                problem.find("target").isEmpty()
                        ? List.of("code, which the file does not hold")
                        : equations(model.problem().formulas()));
        lines("Where", equations(model.problem().definitions()));
        problem.find("description").ifPresent(description -> line("Description", description.toString()));
        problem.find("units").ifPresent(units -> line("Units", units.toString()));
        return this;
    }

    private static List<String> equations(Map<String, String> formulas) {
        return formulas.entrySet().stream()
                .map(entry -> entry.getKey() + " = " + entry.getValue())
                .toList();
    }

    private static String meaning(Certificate.Kind kind) {
        return switch (kind) {
            case PROVED -> "no point has a larger error, rounding included";
            case CONDITIONAL -> "no point has a larger error, if the stated assumptions hold";
            case SAMPLED -> "the largest error that a search found; this is not a guarantee";
            case STATISTICAL ->
                "a new row's error is within it with probability " + Wording.number(Training.PROBABILITY);
        };
    }

    private String ofOutput(int output) {
        return model.outputs().size() > 1 ? model.outputs().get(output) + ": " : "";
    }

    private static String named(Recipe.Choice choice) {
        return choice.name()
                + choice.options().entries().entrySet().stream()
                        .filter(option -> !option.getValue().isList()
                                && !option.getValue().tree().equals("auto"))
                        .map(option -> " " + option.getKey() + "=" + option.getValue())
                        .collect(joining());
    }

    private static String roundedUp(double bound) {
        return Wording.number(Wording.rounded(bound, DIGITS, RoundingMode.CEILING));
    }

    private void lines(String label, List<String> values) {
        for (int i = 0; i < values.size(); i++) {
            line(i == 0 ? label : "", values.get(i));
        }
    }

    private void line(String label, String value) {
        text.append(labelled(label, value));
    }

    /** A value's further lines are indented too, so that none can pass for a line of ours. */
    static String labelled(String label, String value) {
        return String.format(Locale.ROOT, "  %-12s %s\n", label, value.replace("\n", "\n" + " ".repeat(15)));
    }
}
