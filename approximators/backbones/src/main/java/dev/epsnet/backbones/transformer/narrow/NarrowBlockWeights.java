package dev.epsnet.backbones.transformer.narrow;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Attention;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.backbones.transformer.TokenNetwork;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The weights that compute some {@link TokenAssignment}. A head's score is a term plus two gates, which are zero for its own pair
 * and far below zero for any other. A term that may be negative is shifted up to pass the ReLU, and the block's
 * feed-forward network takes the shifts off again.
 */
final class NarrowBlockWeights {
    static final int WIDTH = 5;
    static final int VALUE = 0;
    static final int SCRATCH = 1;
    static final int ADDRESS = 2;
    static final int ONE = 4;

    /** Ranges take no account of rounding, so shifts leave this much room. */
    private static final double ROOM = 1.001;

    private static final Affine UNIT = Affine.of(ONE);
    private static final Affine NOTHING = Affine.constant(0);
    private static final SparseAffine VALUE_MAP = TokenNetwork.layer(List.of(UNIT));

    private final TokenAssignment tokens;
    private final TokenAddresses addresses;
    private final Activation activation;

    /** The tokens in their order in the sequence. */
    private final List<Integer> sequence;

    private final int[] places;

    /** Bound every token's value, and every scratch row. */
    private final double largestValue;

    private final double largestScratch;

    NarrowBlockWeights(TokenAssignment tokens, TokenAddresses addresses, Activation activation) {
        this.tokens = tokens;
        this.addresses = addresses;
        this.activation = activation;
        this.sequence = IntStream.range(0, tokens.count())
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(
                                token -> tokens.get(token).block())
                        .thenComparing(token -> tokens.get(token).kind()))
                .toList();
        this.places = new int[tokens.count()];
        IntStream.range(0, places.length).forEach(place -> places[sequence.get(place)] = place);
        this.largestValue = sequence.stream()
                .mapToDouble(token -> tokens.get(token).range().magnitude())
                .max()
                .orElseThrow();
        this.largestScratch = sequence.stream()
                .map(tokens::get)
                .filter(token -> token.kind().multiplies())
                .mapToDouble(token -> tokens.range(token.terms().get(0)).magnitude())
                .reduce(1, Math::max);
    }

    Network network() {
        Map<Integer, List<Integer>> byBlock = sequence.stream()
                .collect(Collectors.groupingBy(token -> tokens.get(token).block()));
        int inputs = requireNonNull(byBlock.get(0)).size();
        List<Layer> layers = new ArrayList<>(List.of(embedding(inputs)));
        for (int block = 1; block <= Collections.max(byBlock.keySet()); block++) {
            layers.addAll(block(
                    byBlock.getOrDefault(block, List.of()),
                    byBlock.getOrDefault(block + 1, List.of()).stream()
                            .filter(token -> tokens.get(token).kind().multiplies())
                            .toList()));
        }
        List<Affine> values = Arrays.stream(places)
                .mapToObj(place -> Affine.of(VALUE * places.length + place))
                .toList();
        layers.add(TokenNetwork.layer(
                tokens.outputs().stream().map(output -> output.after(values)).toList()));
        return new Network(inputs, layers);
    }

    private SparseAffine embedding(int inputs) {
        List<Affine> rows = new ArrayList<>(Collections.nCopies(WIDTH * places.length, NOTHING));
        for (int place = 0; place < places.length; place++) {
            double[] address = addresses.of(place + 1);
            rows.set(VALUE * places.length + place, place < inputs ? Affine.of(place) : NOTHING);
            rows.set(ADDRESS * places.length + place, Affine.constant(address[0]));
            rows.set((ADDRESS + 1) * places.length + place, Affine.constant(address[1]));
            rows.set(ONE * places.length + place, Affine.constant(1));
        }
        return TokenNetwork.layer(rows);
    }

    /** Writes the values of some tokens, and copies the first factors of the products that come next. */
    private List<Layer> block(List<Integer> written, List<Integer> prepared) {
        Interruption.check();
        Predicate<Integer> isShifted = token -> tokens.get(token).kind().compareTo(ScalarToken.TokenKind.PRODUCT) <= 0;
        List<TokenRun> runs = Stream.of(
                        run(VALUE, written.stream().filter(isShifted).toList(), true),
                        run(VALUE, written.stream().filter(isShifted.negate()).toList(), false),
                        run(SCRATCH, prepared, true))
                .filter(run -> !run.tokens().isEmpty())
                .toList();
        List<Attention.Head> heads = new ArrayList<>();
        runs.forEach(run -> run.tokens().forEach(token -> addHeads(token, run, heads)));
        Attention attention =
                new Attention(places.length, Attention.Weighting.RELU, Optional.empty(), Attention.Mask.NONE, heads);
        List<TokenRun> shifted = runs.stream().filter(run -> run.shift() > 0).toList();
        return shifted.isEmpty() ? List.of(attention) : List.of(attention, unshifting(shifted));
    }

    /**
     * Neighbouring tokens that have one row written in one block.
     *
     * @param shift is added by each head. A token with fewer heads than the most adds the missing shifts in its first
     */
    private record TokenRun(int row, List<Integer> tokens, double shift, int mostHeads) {}

    private TokenRun run(int row, List<Integer> members, boolean isShifted) {
        double largest = 0;
        int mostHeads = 0;
        for (int member : members) {
            ScalarToken token = tokens.get(member);
            List<Affine> terms = terms(token, row);
            mostHeads = Math.max(mostHeads, terms.size());
            for (Affine term : terms) {
                largest = Math.max(largest, (multiplies(token, row) ? token.range() : tokens.range(term)).magnitude());
            }
        }
        return new TokenRun(row, members, isShifted ? powerOfTwoAbove(ROOM * largest) : 0, mostHeads);
    }

    private static boolean multiplies(ScalarToken token, int row) {
        return token.kind().multiplies() && row == VALUE;
    }

    private static List<Affine> terms(ScalarToken token, int row) {
        return token.kind().multiplies() ? List.of(token.terms().get(row == SCRATCH ? 0 : 1)) : token.terms();
    }

    private void addHeads(int member, TokenRun run, List<Attention.Head> heads) {
        List<Affine> terms = terms(tokens.get(member), run.row());
        boolean multiplies = multiplies(tokens.get(member), run.row());
        double steepest = terms.stream()
                .mapToDouble(term -> term.spread(source -> largestValue) + Math.abs(term.bias()))
                .max()
                .orElseThrow();
        double depth =
                powerOfTwoAbove(2 * ((multiplies ? largestScratch : 1) * steepest + run.mostHeads() * run.shift()));
        SparseAffine query = TokenNetwork.layer(List.of(
                multiplies ? Affine.of(SCRATCH) : UNIT,
                UNIT,
                addresses.gate(places[member] + 1, depth),
                UNIT,
                NOTHING));
        List<Integer> written = List.of(run.row());
        for (int i = 0; i < terms.size(); i++) {
            Affine term = terms.get(i);
            int source = term.size() == 0 ? 0 : places[term.wire(0)];
            double shift = run.shift() * (i == 0 ? 1 + run.mostHeads() - terms.size() : 1);
            Affine read = Affine.of(VALUE)
                    .times(term.size() == 0 ? 0 : term.weight(0))
                    .plus(multiplies ? term.bias() : 0, UNIT);
            SparseAffine key = TokenNetwork.layer(List.of(
                    read,
                    UNIT.times((multiplies ? 0 : term.bias()) + shift),
                    UNIT,
                    addresses.gate(source + 1, depth),
                    NOTHING));
            heads.add(new Attention.Head(
                    query, key, VALUE_MAP, written, Optional.of(new Attention.Link(places[member], source))));
        }
    }

    /** Finds the tokens of each run by {@code relu(1 - relu(before the first) - relu(after the last))}. */
    private Layer unshifting(List<TokenRun> runs) {
        List<Affine> outside = new ArrayList<>();
        List<Affine> inside = new ArrayList<>();
        List<Affine> changes = new ArrayList<>(Collections.nCopies(WIDTH, NOTHING));
        for (TokenRun run : runs) {
            changes.set(run.row(), Affine.of(inside.size()).times(-run.mostHeads() * run.shift()));
            inside.add(Affine.constant(1).plus(-1, Affine.of(outside.size())).plus(-1, Affine.of(outside.size() + 1)));
            outside.add(addresses.beyond(places[run.tokens().get(0)] + 1, 1));
            outside.add(addresses.beyond(places[run.tokens().get(run.tokens().size() - 1)] + 1, -1));
        }
        Layer relu = new Layer.Activate(activation);
        return new Layer.FeedForward(
                places.length,
                List.of(
                        TokenNetwork.layer(outside),
                        relu,
                        TokenNetwork.layer(inside),
                        relu,
                        TokenNetwork.layer(changes)));
    }

    private static double powerOfTwoAbove(double value) {
        return Math.scalb(1.0, Math.getExponent(value) + 1);
    }
}
