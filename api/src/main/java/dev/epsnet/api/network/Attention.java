package dev.epsnet.api.network;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Adds to each token t, for each head, {@code Σ weight(t, u) · value(u)} over the sources u that the mask leaves it. The
 * weights come from the scores {@code query(t) · key(u)}, which are not scaled.
 *
 * @param memory constant tokens that are the sources, if the tokens themselves are not
 * @param heads they all read the tokens as they were before the layer
 */
public record Attention(int tokens, Weighting weighting, Optional<Memory> memory, Mask mask, List<Head> heads)
        implements Layer {
    public Attention {
        heads = List.copyOf(heads);
    }

    /** How a token's scores become weights. */
    public enum Weighting {
        /** Each score's positive part. */
        RELU,
        SOFTMAX
    }

    /**
     * Three maps of a token's rows.
     *
     * @param written the row to which each of the value's entries is added
     * @param link claims that, under {@link Weighting#RELU}, no other pair has a positive score
     */
    public record Head(
            SparseAffine query, SparseAffine key, SparseAffine value, List<Integer> written, Optional<Link> link) {
        public Head {
            written = List.copyOf(written);
        }
    }

    /** A token that attends, and the source to which it does. */
    public record Link(int token, int source) {}

    /** A token attends only to the sources of its own group. With no groups it attends to all. */
    public record Mask(List<Integer> tokenGroups, List<Integer> sourceGroups) {
        public static final Mask NONE = new Mask(List.of(), List.of());

        public Mask {
            tokenGroups = List.copyOf(tokenGroups);
            sourceGroups = List.copyOf(sourceGroups);
        }

        public boolean allows(int token, int source) {
            return tokenGroups.isEmpty() || tokenGroups.get(token).equals(sourceGroups.get(source));
        }
    }

    /** Constant tokens. */
    public static final class Memory {
        private final int tokens;
        private final double[] values;

        /** Takes each row of the tokens in turn. */
        public Memory(List<double[]> rows) {
            this.tokens = rows.get(0).length;
            this.values = rows.stream().flatMapToDouble(Arrays::stream).toArray();
        }

        public int tokens() {
            return tokens;
        }

        /** Row r of token t is at position {@code r * tokens + t}. */
        public double[] values() {
            return values.clone();
        }
    }
}
