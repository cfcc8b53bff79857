/** Writes models as ONNX. */
@NullMarked
package dev.epsnet.onnx;

import org.jspecify.annotations.NullMarked;
