/** The networks of the papers, and the resolution of the grids that two of them share. */
@NullMarked
package dev.epsnet.constructions.papers;

import org.jspecify.annotations.NullMarked;
