/** A target as a graph of nonlinear nodes between linear forms: the ranges of its values, and how errors pass through it. */
@NullMarked
package dev.epsnet.proof.graph;

import org.jspecify.annotations.NullMarked;
