package dev.epsnet.approximators.mosaic;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Family;
import java.util.List;
import java.util.Optional;

/** A way to compute the target on a tile. */
sealed interface Method permits Direct, Projection {
    /** The fit to those tolerances, unless the tile is too large for one. The search starts at that degree. */
    Optional<Fit> fit(Tile tile, List<Tolerance> tolerances, int firstDegree);

    /** One wiring for all those fits, which reads the frame's features. */
    Family family(List<Fit> fits, int features);

    /** Its name in a model's details. */
    String label();
}
