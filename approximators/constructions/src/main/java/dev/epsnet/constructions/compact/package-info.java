/** The {@code compact} construction: Chebyshev patches, joined by a maximum and not by a partition of unity. */
@NullMarked
package dev.epsnet.constructions.compact;

import org.jspecify.annotations.NullMarked;
