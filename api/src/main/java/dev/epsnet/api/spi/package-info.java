/** The extension points. The built-ins come through them too. */
@NullMarked
package dev.epsnet.api.spi;

import org.jspecify.annotations.NullMarked;
