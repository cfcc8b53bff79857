/** What a chart shows, with nothing of how it is drawn. */
@NullMarked
package dev.epsnet.studies.chart;

import org.jspecify.annotations.NullMarked;
