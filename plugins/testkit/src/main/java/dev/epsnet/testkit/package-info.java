/** Contract tests, one for each kind of extension. A plugin's test extends one, names its extension, and inherits the checks. */
@NullMarked
package dev.epsnet.testkit;

import org.jspecify.annotations.NullMarked;
