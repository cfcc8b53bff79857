package dev.epsnet.runtime.model;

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
import dev.epsnet.runtime.io.FileErrors;
import dev.epsnet.runtime.io.Json;
import dev.epsnet.runtime.io.WholeFile;
import dev.epsnet.runtime.plugin.Catalog;
import dev.epsnet.runtime.plugin.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Saves and loads models. A file holds no time and nothing executable, so the same model always gives the same bytes. */
public final class ModelFile {
    private final Catalog catalog;
    private final Workers workers;

    public ModelFile(Catalog catalog, Workers workers) {
        this.catalog = catalog;
        this.workers = workers;
    }

    public void write(StoredModel model, Path file) {
        ArrayWriter arrays = new ArrayWriter()
                .circuit(model.circuit())
                .intervals(model.contents().inputRanges());
        model.evidence().ifPresent(evidence -> evidence.write(arrays));
        byte[] metadata = (Json.format(Metadata.of(model)) + "\n").getBytes(UTF_8);
        // A problem just within the limits on JSON may pass them here, and then the file would never open.
        Json.parse(metadata, "The description of the model");
        WholeFile.write(file, new Envelope(metadata, arrays.toBytes())::writeTo);
    }

    public StoredModel read(Path file) {
        Parsed parsed;
        try (InputStream in = Files.newInputStream(file)) {
            parsed = parse(Envelope.read(in, file.toString()), file.toString());
        } catch (IOException failure) {
            throw FileErrors.reading(file, failure);
        }
        Contents contents = parsed.contents();
        Recipe recipe = contents.recipe();
        Backbone backbone = catalog.recreate(Kind.BACKBONE, recipe.backbone()).extension();
        Activation activation =
                catalog.recreate(Kind.ACTIVATION, recipe.activation()).extension();
        if (!realises(backbone, contents.circuit())) {
            throw Envelope.damaged(file.toString(), "its circuit does not fit its backbone");
        }
        if (parsed.evidence().isPresent()) {
            return new StoredModel(contents, parsed.evidence().get(), backbone, activation, workers);
        }
        catalog.requireInstalled(Kind.MANIFOLD, recipe.manifold());
        Manifold manifold = catalog.manifold(
                        contents.problem().spec().get("manifold"),
                        contents.problem().definitions())
                .extension();
        if (contents.circuit().inputs() != manifold.inputs().size()) {
            throw Envelope.damaged(file.toString(), "its circuit does not fit its manifold");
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

    private record Parsed(Contents contents, Optional<Evidence> evidence) {}

    private static Parsed parse(Envelope envelope, String name) {
        try {
            ArrayReader arrays = new ArrayReader(envelope.arrays());
            Spec metadata = Json.parse(envelope.metadata(), "its metadata");
            Contents contents = Metadata.contents(metadata, arrays.circuit(), arrays.intervals());
            Optional<Evidence> evidence = metadata.find("training").map(training -> Evidence.read(metadata, arrays));
            int outputs = contents.circuit().outputs().size();
            Preconditions.checkArgument(
                    contents.inputRanges().size() == contents.circuit().inputs()
                            && contents.inputRanges().stream().allMatch(Interval::isBounded)
                            && evidence.stream()
                                    .allMatch(kept -> kept.inputs().size()
                                            == contents.circuit().inputs())
                            && contents.outputs().size() == outputs
                            && contents.certificate().bounds().size() == outputs,
                    "its parts do not fit each other");
            return new Parsed(contents, evidence);
        } catch (IllegalArgumentException | EpsnetException malformed) {
            throw Envelope.damaged(name, String.valueOf(malformed.getMessage()).replaceFirst("\\.$", ""));
        } catch (IndexOutOfBoundsException | BufferUnderflowException tooFew) {
            throw Envelope.damaged(name, "one of its lists ends too soon");
        }
    }
}
