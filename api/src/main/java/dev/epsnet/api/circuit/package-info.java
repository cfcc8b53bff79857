/** Circuits: plain arithmetic around gated patches, between a construction and a backbone. */
@NullMarked
package dev.epsnet.api.circuit;

import org.jspecify.annotations.NullMarked;
