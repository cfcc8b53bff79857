/** The formula language: its parser, and evaluation over any kind of number. */
@NullMarked
package dev.epsnet.api.formula;

import org.jspecify.annotations.NullMarked;
