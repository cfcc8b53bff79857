/**
 * Learns a circuit from rows. {@link dev.epsnet.approximators.fit.Fitter} runs the stages in order: a {@link
 * dev.epsnet.approximators.fit.Metric} and {@link dev.epsnet.approximators.fit.Centres}, which need only a bounded
 * sample; each {@link dev.epsnet.approximators.fit.Chart}, which needs only its own rows; and the {@link
 * dev.epsnet.approximators.fit.Assembly}, which needs no rows. They reach the rows through a {@link
 * dev.epsnet.approximators.fit.Source} and its {@link dev.epsnet.approximators.fit.Table}s, so the same code fits rows
 * in memory and rows on a cluster.
 */
@NullMarked
package dev.epsnet.approximators.fit;

import org.jspecify.annotations.NullMarked;
