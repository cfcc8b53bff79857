package dev.epsnet.spark.io;

import dev.epsnet.runtime.internal.io.FileErrors;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** The place of a model file on any file system that Spark can reach. */
public final class ModelLocation {
    private final String name;
    private final Path file;
    private final Configuration hadoop;

    public ModelLocation(SparkSession spark, String name) {
        this.name = name;
        this.file = new Path(name);
        this.hadoop = spark.sessionState().newHadoopConf();
    }

    public ModelBytes read() {
        try (InputStream in = system().open(file)) {
            return new ModelBytes(in.readAllBytes(), name);
        } catch (FileNotFoundException missing) {
            throw FileErrors.reading(name, new NoSuchFileException(name));
        } catch (IOException failure) {
            throw FileErrors.reading(name, failure);
        }
    }

    /** Refuses a place that cannot be written, so that no long fit is lost to it. */
    public void requireWritable() {
        withNeighbour(new byte[0], neighbour -> {});
    }

    /** Refuses to replace a file that is being read, given by its full name. */
    public void requireOtherThan(Path input) {
        try {
            if (system().makeQualified(file).equals(input)) {
                throw new IOException("it is part of the table, which would be lost");
            }
        } catch (IOException failure) {
            throw FileErrors.writing(name, failure);
        }
    }

    /** The file never holds part of a model. */
    public void write(ModelBytes model) {
        withNeighbour(model.bytes(), neighbour -> {
            // Some file systems will not rename onto a file.
            if (!system().rename(neighbour, file)
                    && !(system().delete(file, false) && system().rename(neighbour, file))) {
                throw new IOException("its file system will not rename a file to it");
            }
        });
    }

    private interface LocationAction {
        void of(Path neighbour) throws IOException;
    }

    private void withNeighbour(byte[] contents, LocationAction use) {
        try {
            FileSystem system = system();
            if (system.exists(file) && system.getFileStatus(file).isDirectory()) {
                throw new IOException("it is a folder");
            }
            Path neighbour = new Path(system.makeQualified(file).getParent(), ".epsnet-" + UUID.randomUUID() + ".part");
            try {
                try (OutputStream out = system.create(neighbour)) {
                    out.write(contents);
                }
                use.of(neighbour);
            } finally {
                system.delete(neighbour, false);
            }
        } catch (IOException failure) {
            throw FileErrors.writing(name, failure);
        }
    }

    /** A model has its own checksum. Hadoop's, in a hidden file, would go stale when the command line replaces it. */
    private FileSystem system() throws IOException {
        FileSystem system = file.getFileSystem(hadoop);
        return system instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : system;
    }
}
