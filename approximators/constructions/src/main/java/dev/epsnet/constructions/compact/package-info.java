/**
 * The {@code compact} construction: Chebyshev patches, joined by a maximum and not by a partition of unity.
 *
 * <p>Its constants, and those of its sub-packages, steer a search: a network is certified apart from them. One marked
 * "round" has no derivation. Its comment gives the largest change in any trial network's weights when it was varied, as
 * docs/constructions.md describes.
 */
@NullMarked
package dev.epsnet.constructions.compact;

import org.jspecify.annotations.NullMarked;
