package dev.epsnet.cli;

import com.google.common.io.CountingInputStream;
import dev.epsnet.api.Dataset;
import dev.epsnet.api.error.Wording;
import dev.epsnet.runtime.internal.io.FileErrors;
import dev.epsnet.runtime.table.DatasetReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A table that a command reads: a file, or standard input if it is named {@code -}. */
record TableSource(Path file, Terminal terminal) {
    /** Makes something of a stream. {@code name} is for messages. */
    interface StreamParser<T> {
        T from(InputStream in, String name) throws IOException;
    }

    boolean isPiped() {
        return file.toString().equals("-");
    }

    /** Reads it, showing how far the stage has come if the size is known. */
    <T> T read(Optional<String> stage, StreamParser<T> reading) {
        String name = isPiped() ? "standard input" : file.toString();
        try (InputStream in = isPiped() ? terminal.in() : Files.newInputStream(file)) {
            long size = isPiped() ? 0 : Files.size(file);
            return reading.from(size > 0 && stage.isPresent() ? watched(in, stage.get(), size) : in, name);
        } catch (IOException failure) {
            throw FileErrors.reading(name, failure);
        }
    }

    private InputStream watched(InputStream source, String stage, long size) {
        CountingInputStream counted = new CountingInputStream(source);
        return new FilterInputStream(counted) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                terminal.progress().report(stage, (double) counted.getCount() / size);
                return super.read(buffer, offset, length);
            }
        };
    }

    /** Reads it whole, and says how many rows were left out. */
    Dataset dataset(StreamParser<DatasetReader.Result> reading) {
        DatasetReader.Result result = read(Optional.of("reading"), reading);
        result.remarks().forEach(remark -> terminal.note("epsnet: " + remark));
        if (result.skipped() > 0) {
            terminal.note("epsnet: left out " + Wording.count(result.skipped(), "row", "rows") + " of " + file
                    + " with a missing value.");
        }
        return result.data();
    }
}
