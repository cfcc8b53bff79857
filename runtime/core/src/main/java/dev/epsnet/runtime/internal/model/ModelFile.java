package dev.epsnet.runtime.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Preconditions;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.EpsnetException;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Workers;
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
import java.util.Optional;

/** Saves and loads models. A file holds no time and nothing executable, so the same model always gives the same bytes. */
public final class ModelFile {
    private final ExtensionCatalog catalog;
    private final Workers workers;

    public ModelFile(ExtensionCatalog catalog, Workers workers) {
        this.catalog = catalog;
        this.workers = workers;
    }

    public void write(StoredModel model, Path file) {
        CircuitArrayWriter arrays = new CircuitArrayWriter()
                .circuit(model.circuit())
                .intervals(model.contents().inputRanges());
        model.trainingRecord().ifPresent(trainingRecord -> trainingRecord.write(arrays));
        byte[] metadata = (Json.format(ModelMetadata.stored(model)) + "\n").getBytes(UTF_8);
        // A problem just within the limits on JSON may pass them here, and then the file would never open.
        Json.parse(metadata, "The description of the model");
        AtomicFile.write(file, new FileEnvelope(metadata, arrays.toBytes())::writeTo);
    }

    public StoredModel read(Path file) {
        ParsedModel parsed;
        try (InputStream in = Files.newInputStream(file)) {
            parsed = parse(FileEnvelope.read(in, file.toString()), file.toString());
        } catch (IOException failure) {
            throw FileErrors.reading(file, failure);
        }
        ModelContents contents = parsed.contents();
        Recipe recipe = contents.recipe();
        Backbone backbone =
                catalog.recreate(ExtensionKind.BACKBONE, recipe.backbone()).extension();
        Activation activation =
                catalog.recreate(ExtensionKind.ACTIVATION, recipe.activation()).extension();
        if (!realises(backbone, contents.circuit())) {
            throw FileEnvelope.damaged(file.toString(), "its circuit does not fit its backbone");
        }
        if (parsed.trainingRecord().isPresent()) {
            return new StoredModel(contents, parsed.trainingRecord().get(), backbone, activation, workers);
        }
        catalog.requireInstalled(ExtensionKind.MANIFOLD, recipe.manifold());
        Manifold manifold = catalog.manifold(
                        contents.problem().spec().get("manifold"),
                        contents.problem().definitions())
                .extension();
        if (contents.circuit().inputs() != manifold.inputs().size()) {
            throw FileEnvelope.damaged(file.toString(), "its circuit does not fit its manifold");
        }
        return new StoredModel(contents, manifold, backbone, activation, workers);
    }

    private static boolean realises(Backbone backbone, Circuit circuit) {
        return circuit.ops().stream()
                .allMatch(op -> op instanceof Op.Patches gated
                        ? backbone.realises(gated.gate().getClass())
                                && gated.families().stream().allMatch(family -> realises(backbone, family.body()))
                        : op.bodies().stream().allMatch(body -> realises(backbone, body)));
    }

    private record ParsedModel(ModelContents contents, Optional<TrainingRecord> trainingRecord) {}

    private static ParsedModel parse(FileEnvelope envelope, String name) {
        try {
            CircuitArrayReader arrays = new CircuitArrayReader(envelope.arrays());
            Spec metadata = Json.parse(envelope.metadata(), "its metadata");
            ModelContents contents = ModelMetadata.contents(metadata, arrays.circuit(), arrays.intervals());
            Optional<TrainingRecord> trainingRecord =
                    metadata.find("training").map(training -> TrainingRecord.read(metadata, arrays));
            int outputs = contents.circuit().outputs().size();
            Preconditions.checkArgument(
                    contents.inputRanges().size() == contents.circuit().inputs()
                            && contents.inputRanges().stream().allMatch(Interval::isBounded)
                            && trainingRecord.stream()
                                    .allMatch(kept -> kept.inputs().size()
                                            == contents.circuit().inputs())
                            && contents.outputs().size() == outputs
                            && contents.certificate().bounds().size() == outputs,
                    "its parts do not fit each other");
            return new ParsedModel(contents, trainingRecord);
        } catch (IllegalArgumentException | EpsnetException malformed) {
            throw FileEnvelope.damaged(
                    name, String.valueOf(malformed.getMessage()).replaceFirst("\\.$", ""));
        } catch (IndexOutOfBoundsException | BufferUnderflowException tooFew) {
            throw FileEnvelope.damaged(name, "one of its lists ends too soon");
        }
    }
}
