/** What goes into epsnet and what comes out: problems, models and certificates. */
@NullMarked
package dev.epsnet.api;

import org.jspecify.annotations.NullMarked;
