package dev.epsnet.api.spi;

import dev.epsnet.api.Model;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import java.util.List;

/** A model as an {@link Exporter} sees it. */
public interface Exportable {
    Model model();

    /** A box that holds the model's domain: one interval for each input. */
    List<Interval> inputBounds();

    /** The model's network in that precision. */
    Edition edition(Precision precision);

    /** The same circuit laid out with plain ReLUs, for a format that has no other activation. */
    Edition reluEdition(Precision precision);

    /** A tree of maps, lists, text, numbers and booleans as JSON, so that an exporter needs no library for that. */
    String json(Object tree);
}
