/** Plain trees of values, from which problems and extensions are made. */
@NullMarked
package dev.epsnet.api.spec;

import org.jspecify.annotations.NullMarked;
