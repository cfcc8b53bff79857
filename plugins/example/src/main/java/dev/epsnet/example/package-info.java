/** A plugin to copy from. It uses the API alone, and is not bundled with the command line. */
@NullMarked
package dev.epsnet.example;

import org.jspecify.annotations.NullMarked;
