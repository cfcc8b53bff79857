package dev.epsnet.runtime.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epsnet.api.Problem;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.EpsnetException;
import dev.epsnet.api.formula.RampPlan;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.proof.ProofPlan;
import dev.epsnet.runtime.internal.io.AtomicFile;
import dev.epsnet.runtime.internal.io.FileErrors;
import dev.epsnet.runtime.internal.io.Json;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;

/** Saves and loads models. A file holds no time and nothing executable, so the same model always gives the same bytes. */
public record ModelFile(ExtensionCatalog catalog, Workers workers) {
    public void write(StoredModel model, Path file) {
        AtomicFile.write(file, envelope(model)::writeTo);
    }

    public byte[] toBytes(StoredModel model) {
        return envelope(model).toBytes();
    }

    private static FileEnvelope envelope(StoredModel model) {
        Map<String, Object> tree = ModelMetadata.of(model);
        CircuitArrayWriter arrays = new CircuitArrayWriter()
                .circuit(model.circuit())
                .intervals(model.contents().inputRanges());
        if (model instanceof BuiltModel built) {
            tree.put("proof", ModelMetadata.of(built.proof()));
            if (!built.ramps().equals(RampPlan.NONE)) {
                tree.put("conditions", RampMetadata.of(built.ramps()));
            }
        } else {
            ((FittedModel) model).trainingRecord().write(arrays);
        }
        byte[] metadata = (Json.format(tree) + "\n").getBytes(UTF_8);
        // A problem just within the limits on JSON may pass them here, and then the file would never open.
        Json.parse(metadata, "The description of the model");
        return new FileEnvelope(metadata, arrays.toBytes());
    }

    public StoredModel read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, file.toString());
        } catch (IOException failure) {
            throw FileErrors.reading(file, failure);
        }
    }

    /** Reads the contents of the file that messages should call by that name. */
    public StoredModel read(InputStream in, String file) throws IOException {
        FileEnvelope envelope = FileEnvelope.read(in, file);
        CircuitArrayReader arrays = new CircuitArrayReader(envelope.arrays());
        Spec metadata = parsed(file, () -> Json.parse(envelope.metadata(), "its metadata"));
        ModelContents contents =
                parsed(file, () -> ModelMetadata.contents(metadata, arrays.circuit(), arrays.intervals()));
        int inputs = contents.circuit().inputs();
        int outputs = contents.circuit().outputs().size();
        require(
                file,
                contents.inputRanges().size() == inputs
                        && contents.inputRanges().stream().allMatch(Interval::isBounded)
                        && contents.outputs().size() == outputs
                        && contents.certificate().bounds().size() == outputs,
                "its parts do not fit each other");

        Recipe recipe = contents.recipe();
        Backbone backbone = catalog.recreate(ExtensionKind.BACKBONE, recipe.backbone());
        Activation activation = catalog.recreate(ExtensionKind.ACTIVATION, recipe.activation());
        require(file, arrays.gates().stream().allMatch(backbone::realises), "its circuit does not fit its backbone");
        if (metadata.find("training").isPresent()) {
            TrainingRecord trainingRecord = parsed(file, () -> TrainingRecord.read(metadata, arrays));
            require(file, trainingRecord.inputs().size() == inputs, "its parts do not fit each other");
            return new FittedModel(contents, trainingRecord, backbone, activation, workers);
        }
        Problem problem =
                parsed(file, () -> Problem.from(metadata.get("problem").at("")));
        ProofPlan proof = parsed(file, () -> ModelMetadata.proof(metadata));
        RampPlan ramps = parsed(
                file, () -> metadata.find("conditions").map(RampMetadata::plan).orElse(RampPlan.NONE));
        catalog.requireInstalled(ExtensionKind.MANIFOLD, recipe.manifold());
        Manifold manifold = catalog.manifold(problem).extension();
        require(file, manifold.inputs().size() == inputs, "its circuit does not fit its manifold");
        return new BuiltModel(contents, problem, proof, ramps, manifold, backbone, activation, workers);
    }

    private static void require(String file, boolean holds, String damage) {
        if (!holds) {
            throw FileEnvelope.damaged(file, damage);
        }
    }

    /** A part of the file. Whatever is wrong with it is damage, unlike an extension that is missing. */
    private static <T> T parsed(String file, Supplier<T> part) {
        try {
            return part.get();
        } catch (IllegalArgumentException | EpsnetException malformed) {
            throw FileEnvelope.damaged(
                    file, String.valueOf(malformed.getMessage()).replaceFirst("\\.$", ""));
        } catch (IndexOutOfBoundsException | BufferUnderflowException tooFew) {
            throw FileEnvelope.damaged(file, "one of its lists ends too soon");
        }
    }
}
