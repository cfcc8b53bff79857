/** One model, measured for a report. */
@NullMarked
package dev.epsnet.studies.report;

import org.jspecify.annotations.NullMarked;
