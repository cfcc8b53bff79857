package dev.epsnet.spark.io;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;

/**
 * A value on its way between the processes of one application. It goes as Java's bytes, since Spark may be set to use
 * Kryo, which cannot copy records. One that is broadcast is opened once by each executor.
 */
public final class SerializedValue<T extends Serializable> implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] bytes;
    private transient @Nullable T opened;

    public SerializedValue(T value) {
        this.bytes = SerializationUtils.serialize(value);
    }

    @SuppressWarnings("unchecked") // The bytes are those of a T.
    public synchronized T open() {
        if (opened == null) {
            try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
                opened = (T) in.readObject();
            } catch (IOException | ClassNotFoundException failure) {
                throw new IllegalStateException("The driver and the executors must run the same jar.", failure);
            }
        }
        return opened;
    }
}
