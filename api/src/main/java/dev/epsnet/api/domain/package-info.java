/** Manifolds, and the targets that live on them. */
@NullMarked
package dev.epsnet.api.domain;

import org.jspecify.annotations.NullMarked;
