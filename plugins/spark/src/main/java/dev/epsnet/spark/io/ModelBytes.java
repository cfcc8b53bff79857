package dev.epsnet.spark.io;

import dev.epsnet.api.Model;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.model.ModelFile;
import dev.epsnet.runtime.internal.model.StoredModel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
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
        ModelBytes saved = new ModelBytes(modelFile().toBytes(StoredModel.from(model)), "The model");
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
            try {
                model = modelFile().read(new ByteArrayInputStream(bytes), name);
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
        }
        return model;
    }

    private static ModelFile modelFile() {
        return Epsnet.builder().threads(1).create().service(ModelFile.class);
    }
}
