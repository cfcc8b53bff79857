/** JMH suites, and the comparison with ONNX Runtime. */
@NullMarked
package dev.epsnet.benchmarks;

import org.jspecify.annotations.NullMarked;
