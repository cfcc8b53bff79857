package dev.epsnet.api.spi;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a model in a format that other tools read. */
public interface Exporter {
    /** Writes the file's bytes, and returns the certificate that holds for them. */
    Certificate export(Model model, OutputStream out) throws IOException;
}
