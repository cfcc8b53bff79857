/** Rewrites a target's formulas, exactly, as few nonlinear nodes between linear forms. The proof trusts this package. */
@NullMarked
package dev.epsnet.proof.rewrite;

import org.jspecify.annotations.NullMarked;
