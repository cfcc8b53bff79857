package dev.epsnet.proof.rewrite;

import java.util.Locale;

/**
 * An identity by which one node, or one output, is written another way. Each checks its own side conditions, so any
 * choice of them is sound. Saved models name them, so none may ever change what it writes.
 */
public enum RewriteRule {
    /**
     * Multiplies the factors of a product in groups. Its numbers give the group of each factor. Group 0 is taken as the
     * exponential of a sum of logarithms, so each factor in it must keep one sign.
     */
    PRODUCT,
    /** Takes a logarithm apart: that of a product into a sum, and that of a sum of terms that keep their signs by log-sum-exp. */
    LOGARITHM,
    /** Folds the argument of a sine or cosine about a multiple of π, its first number, as many times as its second. */
    PERIOD,
    /** Takes the size of an even function's argument. */
    EVEN,
    /** Writes a power of a sum of squares through the length of a vector. */
    NORM,
    /**
     * Writes a called function as one of logarithms. It has a number for each argument and then one for the value, which
     * is 1 if that is taken in logarithms, and so must be positive, and otherwise 0.
     */
    LOGARITHMIC_CALL;

    /** The name in a model file. */
    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
