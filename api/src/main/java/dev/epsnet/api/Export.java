package dev.epsnet.api;

import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Precision;
import java.nio.file.Path;
import java.util.List;

/**
 * What an export wrote.
 *
 * @param format the exporter's name
 * @param files the file that was asked for, and then any that go with it
 * @param size that of the network in the file
 * @param certificate what holds for the network in the file, which need not be what holds for the model
 */
public record Export(String format, List<Path> files, Precision precision, NetworkSize size, Certificate certificate) {
    public Export {
        files = List.copyOf(files);
    }
}
