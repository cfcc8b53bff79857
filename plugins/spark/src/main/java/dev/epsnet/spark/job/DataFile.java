package dev.epsnet.spark.job;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.epsnet.runtime.internal.io.FileErrors;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** One file of a table, which any executor can open. It is no record, since Kryo may have to copy it. */
final class DataFile implements Serializable {
    private static final long serialVersionUID = 1;

    /** A Parquet file begins and ends with one of these. The second marks an encrypted footer. */
    private static final Set<String> PARQUET_MARKS = Set.of("PAR1", "PARE");

    private static final int MARK_BYTES = 4;

    private final String uri;
    private final long length;

    DataFile(FileStatus status) {
        this.uri = status.getPath().toString();
        this.length = status.getLen();
    }

    enum FileFormat {
        PARQUET,
        CUT_PARQUET,
        OTHER
    }

    /** The files, shared among that many tasks. */
    static JavaRDD<DataFile> spread(JavaSparkContext spark, List<DataFile> files, int tasks) {
        return spark.parallelize(files, Math.min(tasks, files.size()));
    }

    Path path() {
        return new Path(uri);
    }

    /** For messages. */
    String name() {
        return uri.replaceFirst("^file:", "");
    }

    FSDataInputStream open(Configuration hadoop) throws IOException {
        return path().getFileSystem(hadoop).open(path());
    }

    FileFormat kind(Configuration hadoop) {
        try (FSDataInputStream in = open(hadoop)) {
            if (!isMarked(in, 0)) {
                return FileFormat.OTHER;
            }
            return length > 2 * MARK_BYTES && isMarked(in, length - MARK_BYTES)
                    ? FileFormat.PARQUET
                    : FileFormat.CUT_PARQUET;
        } catch (IOException failure) {
            throw FileErrors.reading(name(), failure);
        }
    }

    private static boolean isMarked(FSDataInputStream in, long place) throws IOException {
        in.seek(place);
        return PARQUET_MARKS.contains(new String(in.readNBytes(MARK_BYTES), US_ASCII));
    }
}
