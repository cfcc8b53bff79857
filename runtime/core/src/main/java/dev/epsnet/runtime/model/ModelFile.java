package dev.epsnet.runtime.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Preconditions;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.number.Interval;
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

/** Saves and loads models. A file holds no time and nothing executable, so the same model always gives the same bytes. */
public final class ModelFile {
    private final Catalog catalog;
    private final Workers workers;

    public ModelFile(Catalog catalog, Workers workers) {
        this.catalog = catalog;
        this.workers = workers;
    }

    public void write(StoredModel model, Path file) {
        Envelope envelope = new Envelope(
                (Json.format(Metadata.of(model)) + "\n").getBytes(UTF_8),
                new ArrayWriter()
                        .circuit(model.circuit())
                        .intervals(model.contents().inputRanges())
                        .toBytes());
        WholeFile.write(file, envelope::writeTo);
    }

    public StoredModel read(Path file) {
        Contents contents;
        try (InputStream in = Files.newInputStream(file)) {
            contents = contents(Envelope.read(in, file.toString()), file.toString());
        } catch (IOException failure) {
            throw FileErrors.reading(file, failure);
        }
        Recipe recipe = contents.recipe();
        catalog.requireInstalled(Kind.MANIFOLD, recipe.manifold());
        Manifold manifold = catalog.manifold(
                        contents.problem().spec().get("manifold"),
                        contents.problem().definitions())
                .extension();
        if (contents.circuit().inputs() != manifold.inputs().size()) {
            throw Envelope.damaged(file.toString(), "its circuit does not fit its manifold");
        }
        return new StoredModel(
                contents,
                manifold,
                catalog.recreate(Kind.BACKBONE, recipe.backbone()).extension(),
                catalog.recreate(Kind.ACTIVATION, recipe.activation()).extension(),
                workers);
    }

    private static Contents contents(Envelope envelope, String name) {
        try {
            ArrayReader arrays = new ArrayReader(envelope.arrays());
            Contents contents =
                    Metadata.contents(Json.parse(envelope.metadata(), name), arrays.circuit(), arrays.intervals());
            int outputs = contents.circuit().outputs().size();
            Preconditions.checkArgument(
                    contents.inputRanges().size() == contents.circuit().inputs()
                            && contents.inputRanges().stream().allMatch(Interval::isBounded)
                            && contents.outputs().size() == outputs
                            && contents.certificate().bounds().size() == outputs,
                    "its parts do not fit each other");
            return contents;
        } catch (IllegalArgumentException | IndexOutOfBoundsException | BufferUnderflowException malformed) {
            throw Envelope.damaged(name, malformed.getMessage());
        }
    }
}
