/** Finds plugins, and makes their extensions by name. */
@NullMarked
package dev.epsnet.runtime.internal.plugin;

import org.jspecify.annotations.NullMarked;
