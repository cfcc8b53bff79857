/** JMH suites. */
@NullMarked
package dev.epsnet.benchmarks;

import org.jspecify.annotations.NullMarked;
