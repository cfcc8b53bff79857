/** Finds plugins, and makes their extensions by name. */
@NullMarked
package dev.epsnet.runtime.plugin;

import org.jspecify.annotations.NullMarked;
