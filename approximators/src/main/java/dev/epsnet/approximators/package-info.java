/** The built-in constructions and backbones. */
@NullMarked
package dev.epsnet.approximators;

import org.jspecify.annotations.NullMarked;
