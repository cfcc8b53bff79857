/** Patches under one gate that share their wiring: for tubes, and for backbones that fetch a patch's row. */
@NullMarked
package dev.epsnet.constructions.compact.tiling;

import org.jspecify.annotations.NullMarked;
