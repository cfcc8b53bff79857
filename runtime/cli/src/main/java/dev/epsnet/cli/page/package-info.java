/** Self-contained HTML pages, and the plots in them. */
@NullMarked
package dev.epsnet.cli.page;

import org.jspecify.annotations.NullMarked;
