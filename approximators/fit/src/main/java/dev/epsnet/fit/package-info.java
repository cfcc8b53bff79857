/**
 * Learns a circuit from rows. {@link dev.epsnet.fit.TableFitter} runs the stages in order: a {@link
 * dev.epsnet.fit.LearnedMetric} and {@link dev.epsnet.fit.ChartCentres}, which need only a bounded
 * sample; each {@link dev.epsnet.fit.FittedChart}, which needs only its own rows; and the {@link
 * dev.epsnet.fit.CircuitAssembly}, which needs no rows. They reach the rows through a {@link
 * dev.epsnet.fit.FitSource} and its {@link dev.epsnet.fit.FitTable}s, so the same code fits rows
 * in memory and rows on a cluster.
 */
@NullMarked
package dev.epsnet.fit;

import org.jspecify.annotations.NullMarked;
