/** One model, measured for a report. */
@NullMarked
package dev.epsnet.studies.portrait;

import org.jspecify.annotations.NullMarked;
