package dev.epsnet.runtime.internal.model;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.DryRun;
import dev.epsnet.api.Model;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.Training;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.proof.ProofPlan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The readable part of a model as plain trees, for its file and for programs that ask the command line for JSON. */
public final class ModelMetadata {
    private ModelMetadata() {}

    /** What a model is, with the keys that outside programs rely on first. */
    public static Map<String, Object> of(Model model) {
        Recipe recipe = model.recipe();
        Map<String, Object> tree = namesIn(recipe);
        tree.put("inputs", model.inputs());
        tree.put("outputs", model.outputs());
        tree.putAll(of(model.size()));
        tree.put("patches", model.circuit().patchCount());
        tree.put("certificate", of(model.certificate()));
        model.training().ifPresent(training -> tree.put("training", TrainingRecord.tree(training)));
        tree.put("details", recipe.details().tree());
        tree.put("extensions", extensions(recipe));
        tree.put("problem", model.problem().spec().tree());
        return tree;
    }

    public static Map<String, Object> of(DryRun dryRun) {
        Map<String, Object> tree = namesIn(dryRun.recipe());
        tree.put("weights", dryRun.weights());
        tree.put("neurons", dryRun.neurons());
        tree.put("depth", dryRun.depth());
        tree.put("exact", dryRun.exact());
        tree.put("details", dryRun.recipe().details().tree());
        tree.put("extensions", extensions(dryRun.recipe()));
        return tree;
    }

    public static Map<String, Object> of(NetworkSize size) {
        return ImmutableMap.of(
                "weights",
                size.weights(),
                "neurons",
                size.neurons(),
                "depth",
                size.depth(),
                "largestWeight",
                size.largestWeight());
    }

    private static Map<String, Object> namesIn(Recipe recipe) {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("construction", recipe.construction().name());
        tree.put("backbone", recipe.backbone().name());
        tree.put("activation", recipe.activation().name());
        return tree;
    }

    private static Map<String, Object> extensions(Recipe recipe) {
        ImmutableMap.Builder<String, Object> extensions = ImmutableMap.<String, Object>builder()
                .put("manifold", of(recipe.manifold()))
                .put("construction", of(recipe.construction()))
                .put("backbone", of(recipe.backbone()))
                .put("activation", of(recipe.activation()));
        recipe.functionClass().ifPresent(choice -> extensions.put("class", of(choice)));
        return extensions.buildOrThrow();
    }

    public static Map<String, Object> of(Certificate certificate) {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("kind", certificate.kind().label());
        tree.put("bound", certificate.bound());
        tree.put("bounds", Lists.transform(certificate.bounds(), Certificate.Bound::value));
        tree.put("relative", Lists.transform(certificate.bounds(), Certificate.Bound::relative));
        tree.put("parts", Lists.transform(certificate.bounds(), Certificate.Bound::parts));
        tree.put("distance", certificate.distance());
        tree.put("assumptions", certificate.assumptions());
        if (!certificate.bands().isEmpty()) {
            tree.put("bands", certificate.bands());
        }
        if (certificate.kind() == Certificate.Kind.STATISTICAL) {
            tree.put("probability", Training.PROBABILITY);
        }
        return tree;
    }

    private static Map<String, Object> of(Recipe.Choice choice) {
        return ImmutableMap.of(
                "name",
                choice.name(),
                "plugin",
                choice.plugin(),
                "version",
                choice.version(),
                "options",
                choice.options().tree());
    }

    /** The contents that a tree written by {@link #of(Model)} describes, with the parts that are stored as arrays. */
    static ModelContents contents(Spec tree, Circuit circuit, List<Interval> inputRanges) {
        Spec extensions = tree.get("extensions");
        return new ModelContents(
                texts(tree.get("outputs")),
                new Recipe(
                        choice(extensions.get("manifold")),
                        choice(extensions.get("construction")),
                        choice(extensions.get("backbone")),
                        choice(extensions.get("activation")),
                        extensions.find("class").map(ModelMetadata::choice),
                        tree.find("details").orElse(Spec.EMPTY)),
                circuit,
                inputRanges,
                new NetworkSize(
                        (long) tree.get("weights").number(),
                        (long) tree.get("neurons").number(),
                        tree.get("depth").integer(1, Integer.MAX_VALUE),
                        tree.get("largestWeight").number()),
                certificate(tree.get("certificate")));
    }

    static Map<String, Object> of(ProofPlan proof) {
        return ImmutableMap.of(
                "method",
                label(proof.method()),
                "derivation",
                proof.derivation().tree());
    }

    private static String label(Construction.ProofMethod method) {
        return method.name().toLowerCase(Locale.ROOT);
    }

    /** How the built model with that metadata is proved. */
    static ProofPlan proof(Spec metadata) {
        return metadata.find("proof")
                .map(tree -> new ProofPlan(
                        Wording.chosen(
                                "proof",
                                tree.get("method").text(),
                                Construction.ProofMethod.values(),
                                ModelMetadata::label),
                        tree.get("derivation")))
                .orElseGet(() -> proofInFormatOne(metadata));
    }

    /** Format 1 left the method to the construction. A plugin's could use only the proof by cells. */
    private static ProofPlan proofInFormatOne(Spec tree) {
        if (!tree.get("certificate").get("kind").text().equals(Certificate.Kind.PROVED.label())) {
            return ProofPlan.NONE;
        }
        Construction.ProofMethod method = switch (tree.get("construction").text()) {
            case "compose" -> Construction.ProofMethod.NODES;
            case "taylor-grid" -> Construction.ProofMethod.TAYLOR;
            default -> Construction.ProofMethod.CELLS;
        };
        return new ProofPlan(method, Spec.EMPTY);
    }

    private static Certificate certificate(Spec tree) {
        List<Spec> relative = tree.get("relative").items();
        List<Spec> parts = tree.get("parts").items();
        List<Certificate.Bound> bounds = new ArrayList<>();
        for (Spec bound : tree.get("bounds").items()) {
            Map<String, Double> named = new LinkedHashMap<>();
            parts.get(bounds.size()).entries().forEach((name, part) -> named.put(name, part.number()));
            bounds.add(new Certificate.Bound(
                    bound.number(), relative.get(bounds.size()).tree().equals(true), named));
        }
        return new Certificate(
                Certificate.Kind.labelled(tree.get("kind").text()),
                bounds,
                tree.get("distance").number(),
                texts(tree.get("assumptions")),
                tree.find("bands").map(ModelMetadata::texts).orElse(List.of()));
    }

    private static Recipe.Choice choice(Spec tree) {
        return new Recipe.Choice(
                tree.get("name").text(),
                tree.get("plugin").text(),
                tree.get("version").text(),
                tree.get("options"));
    }

    static List<String> texts(Spec list) {
        return list.items().stream().map(Spec::text).toList();
    }
}
