/** Literal networks: what a backbone makes of a circuit. */
@NullMarked
package dev.epsnet.api.network;

import org.jspecify.annotations.NullMarked;
