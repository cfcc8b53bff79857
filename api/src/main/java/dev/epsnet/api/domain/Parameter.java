package dev.epsnet.api.domain;

import dev.epsnet.api.number.Interval;

/** A parameter of a {@link Piece}. A periodic one gives the same point at both ends of its range. */
public record Parameter(String name, Interval range, boolean periodic) {}
