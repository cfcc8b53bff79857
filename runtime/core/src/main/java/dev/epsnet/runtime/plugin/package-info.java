/** How an installed extension is described to users. */
@NullMarked
package dev.epsnet.runtime.plugin;

import org.jspecify.annotations.NullMarked;
