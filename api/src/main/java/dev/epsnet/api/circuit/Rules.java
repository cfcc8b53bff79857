package dev.epsnet.api.circuit;

/** Guards for the constructors of this package, which keep an ill-formed circuit from existing. */
final class Rules {
    private Rules() {}

    static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }
}
