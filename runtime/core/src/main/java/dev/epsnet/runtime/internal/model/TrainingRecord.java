package dev.epsnet.runtime.internal.model;

import com.google.common.base.Preconditions;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Doubles;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Training;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.manifolds.cloud.DataVicinity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * What a fitted model keeps of its data, in place of a problem.
 *
 * @param vicinity the inputs that count as near the data
 */
public record TrainingRecord(List<String> inputs, Training training, DataVicinity vicinity) {
    public TrainingRecord {
        inputs = List.copyOf(inputs);
    }

    /** The certificate that the held-out rows support. */
    public Certificate certificate() {
        List<String> assumptions = new ArrayList<>(List.of(
                "a new row comes from the same source as the held-out rows",
                "choosing among a few metrics and chart sizes by those rows did not flatter the errors on them"));
        if (training.refitted()) {
            assumptions.add("fitting again, with the held-out rows among the rest, made the model no worse");
        }
        return new Certificate(
                Certificate.Kind.STATISTICAL,
                Arrays.stream(training.margins(Training.PROBABILITY))
                        .mapToObj(margin -> new Certificate.Bound(margin, false, Map.of()))
                        .toList(),
                0,
                assumptions);
    }

    /** The readable part. */
    static Map<String, Object> tree(Training training) {
        return ImmutableMap.of(
                "rows",
                training.rows(),
                "groups",
                training.groups(),
                "heldOutRows",
                training.heldOutRows(),
                "heldOutGroups",
                training.heldOutGroups(),
                "refitted",
                training.refitted(),
                "errors",
                training.scores().stream()
                        .map(score -> ImmutableMap.of(
                                "model",
                                score.error(),
                                "linear",
                                score.linear(),
                                "neighbours",
                                score.neighbours(),
                                "constant",
                                score.constant()))
                        .toList());
    }

    /** Writes the rest. */
    void write(CircuitArrayWriter arrays) {
        arrays.vectors(training.scores().stream()
                        .map(score -> Doubles.toArray(score.misses()))
                        .toList())
                .vectors(vicinity.toArrays());
    }

    /** Reads it back from a model's metadata and the rest of its arrays. */
    static TrainingRecord read(Spec metadata, CircuitArrayReader arrays) {
        Spec tree = metadata.get("training");
        List<String> inputs = ModelMetadata.texts(metadata.get("inputs"));
        int held = count(tree, "heldOutRows");
        List<double[]> misses = arrays.vectors();
        List<Training.Score> scores = new ArrayList<>();
        for (Spec errors : tree.get("errors").items()) {
            scores.add(new Training.Score(
                    errors.get("model").number(),
                    errors.get("linear").number(),
                    errors.get("neighbours").number(),
                    errors.get("constant").number(),
                    Doubles.asList(misses.get(scores.size()))));
        }
        DataVicinity vicinity = DataVicinity.fromArrays(arrays.vectors());
        Preconditions.checkArgument(
                vicinity.inputs() == inputs.size()
                        && scores.size() == metadata.get("outputs").items().size()
                        && misses.stream().allMatch(each -> each.length == held),
                "its record of its data does not fit it");
        return new TrainingRecord(
                inputs,
                new Training(
                        count(tree, "rows"),
                        count(tree, "groups"),
                        count(tree, "heldOutGroups"),
                        tree.get("refitted").tree().equals(true),
                        scores),
                vicinity);
    }

    private static int count(Spec tree, String key) {
        return tree.get(key).integer(1, Integer.MAX_VALUE);
    }
}
