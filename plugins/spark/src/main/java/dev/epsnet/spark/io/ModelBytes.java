package dev.epsnet.spark.io;

import dev.epsnet.api.Model;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.io.FileErrors;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A model as the bytes of its file, which is the one form in which it travels or is saved. */
public final class ModelBytes implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] bytes;
    private final String name;
    private transient @Nullable Model model;

    /** Takes a file's bytes, and its name for messages. */
    ModelBytes(byte[] bytes, String name) {
        this.bytes = bytes;
        this.name = name;
    }

    public static ModelBytes of(Model model) {
        ModelBytes saved = withFile(file -> {
            Epsnet.create().save(model, file);
            return new ModelBytes(Files.readAllBytes(file), "The model");
        });
        saved.model = model;
        return saved;
    }

    /** The bytes alone, without the model that may have been made from them. */
    public ModelBytes unopened() {
        return new ModelBytes(bytes, name);
    }

    byte[] bytes() {
        return bytes;
    }

    /** It is loaded once, and then works in the thread that calls it, since Spark shares out the cores. */
    public synchronized Model model() {
        if (model == null) {
            model = withFile(this::load);
        }
        return model;
    }

    private Model load(Path file) throws IOException {
        Files.write(file, bytes);
        try {
            return Epsnet.builder().threads(1).create().load(file);
        } catch (BadInputException refusal) {
            throw new BadInputException(refusal.getMessage().replace(file.toString(), name), refusal);
        }
    }

    private interface FileWork<T> {
        T on(Path file) throws IOException;
    }

    private static <T> T withFile(FileWork<T> work) {
        try {
            Path file = Files.createTempFile("epsnet-", ".epsnet");
            try {
                return work.on(file);
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException failure) {
            throw FileErrors.writing("a temporary copy of the model", failure);
        }
    }
}
