/** The built-in backbones, each of which lays a circuit out as a network. */
@NullMarked
package dev.epsnet.backbones;

import org.jspecify.annotations.NullMarked;
