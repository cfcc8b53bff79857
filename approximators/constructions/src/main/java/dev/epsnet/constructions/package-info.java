/** The built-in constructions. They search for a small circuit, and no proof trusts what they find. */
@NullMarked
package dev.epsnet.constructions;

import org.jspecify.annotations.NullMarked;
