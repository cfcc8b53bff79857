/** The approximation by bumps after Shen, Havrilla, Lai, Cloninger and Liao (2025). */
@NullMarked
package dev.epsnet.constructions.papers.bumps;

import org.jspecify.annotations.NullMarked;
