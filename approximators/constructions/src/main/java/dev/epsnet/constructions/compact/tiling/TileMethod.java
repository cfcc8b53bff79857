package dev.epsnet.constructions.compact.tiling;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Family;
import java.util.List;
import java.util.Optional;

/** A way to compute the target on a tile. */
sealed interface TileMethod permits DirectTileMethod, ProjectingTileMethod {
    /** The fit to those tolerances, unless the tile is too large for one. The search starts at that degree. */
    Optional<TileFit> fit(TileSampler tile, List<Tolerance> tolerances, int firstDegree);

    /** One wiring for all those fits, which reads the frame's features. */
    Family family(List<TileFit> fits, int features);

    /** Its name in a model's details. */
    String label();
}
