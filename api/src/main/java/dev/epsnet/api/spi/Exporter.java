package dev.epsnet.api.spi;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/** Writes a model in a format that other tools read. */
public interface Exporter {
    /**
     * Chooses an edition of the model, and says how to write it. The files are then written whole or not at all, and
     * only if the edition has a certificate.
     *
     * @throws BadInputException if the format cannot hold such a network
     * @throws OutOfReachException if a file would be too large, which should be found before the network is allocated
     */
    Plan plan(Exportable source);

    /**
     * The files to write.
     *
     * @param edition the network that they hold
     * @param contents that of the file that was asked for
     * @param companions those of files beside it, by what their names add to its name
     */
    record Plan(Edition edition, Contents contents, SortedMap<String, Contents> companions) {
        public Plan {
            companions = Collections.unmodifiableSortedMap(new TreeMap<>(companions));
        }

        /** The plan of a single file. */
        public Plan(Edition edition, Contents contents) {
            this(edition, contents, new TreeMap<>());
        }

        /** The same with one more file, whose name ends in the suffix. */
        public Plan with(String suffix, Contents companion) {
            SortedMap<String, Contents> more = new TreeMap<>(companions);
            more.put(suffix, companion);
            return new Plan(edition, contents, more);
        }
    }

    /** Produces the bytes of one file. */
    interface Contents {
        /** Writes them, and leaves the stream open. */
        void writeTo(OutputStream out) throws IOException;
    }
}
