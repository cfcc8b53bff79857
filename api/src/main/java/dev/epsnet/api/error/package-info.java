/** The two ways in which epsnet refuses, and helpers for wording a refusal. */
@NullMarked
package dev.epsnet.api.error;

import org.jspecify.annotations.NullMarked;
