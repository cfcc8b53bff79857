/** The {@code compose} construction, which compiles a formula node by node. */
@NullMarked
package dev.epsnet.constructions.compose;

import org.jspecify.annotations.NullMarked;
