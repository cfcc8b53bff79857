package dev.epsnet.backbones.transformer.narrow;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.InlinedCircuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Gives tokens to the wires of a plain circuit. An affine map gets one only if several operations read it or one needs
 * it whole; otherwise its readers take over its terms.
 */
final class TokenAssignment implements InlinedCircuit.PlainVisitor<TokenAssignment.TokenSum> {
    private final Map<Integer, Interval> claims;
    private final int[] readers;
    private final List<ScalarToken> tokens = new ArrayList<>();
    private final List<TokenSum> wires = new ArrayList<>();
    private final List<Affine> outputs = new ArrayList<>();

    /** A map whose wires are the numbers of tokens, and an interval that holds it. */
    record TokenSum(Affine sum, Interval range) {}

    private TokenAssignment(InlinedCircuit inlined) {
        this.claims = inlined.claims();
        this.readers = inlined.circuit().readers();
    }

    static TokenAssignment of(InlinedCircuit inlined, List<Interval> inputRanges) {
        TokenAssignment all = new TokenAssignment(inlined);
        inputRanges.forEach(range -> all.wires.add(all.add(ScalarToken.TokenKind.INPUT, List.of(), range)));
        inlined.circuit().ops().forEach(op -> all.wires.add(op.accept(all)));
        inlined.circuit()
                .outputs()
                .forEach(wire -> all.outputs.add(all.single(all.wires.get(wire)).sum()));
        return all;
    }

    int count() {
        return tokens.size();
    }

    ScalarToken get(int token) {
        return tokens.get(token);
    }

    /** Each is a map of at most one token. */
    List<Affine> outputs() {
        return Collections.unmodifiableList(outputs);
    }

    /** Holds the value of a map of at most one token. */
    Interval range(Affine term) {
        return term.size() == 0
                ? Interval.of(term.bias())
                : tokens.get(term.wire(0)).range().times(term.weight(0)).plus(term.bias());
    }

    private TokenSum add(ScalarToken.TokenKind kind, List<Affine> terms, Interval range) {
        if (!range.isBounded()) {
            throw new OutOfReachException(
                    "The narrow transformer cannot bound the values of this circuit in floating point.");
        }
        int block = 0;
        for (int term = 0; term < terms.size(); term++) {
            // A product's first factor is copied to the scratch row in the block before.
            int wait = kind.multiplies() && term == 0 ? 2 : 1;
            block = Math.max(
                    block,
                    wait
                            + (terms.get(term).size() == 0
                                    ? 0
                                    : tokens.get(terms.get(term).wire(0)).block()));
        }
        tokens.add(new ScalarToken(kind, terms, block, range));
        return new TokenSum(Affine.of(tokens.size() - 1), range);
    }

    /** The value as a token of its own. */
    private TokenSum whole(TokenSum value) {
        Affine sum = value.sum();
        if (sum.size() == 0 || (sum.size() == 1 && sum.equals(Affine.of(sum.wire(0))))) {
            return value;
        }
        return add(
                ScalarToken.TokenKind.SUM,
                IntStream.range(0, sum.size())
                        .mapToObj(term -> new Affine(
                                new int[] {sum.wire(term)},
                                new double[] {sum.weight(term)},
                                term == 0 ? sum.bias() : 0))
                        .toList(),
                value.range());
    }

    /** The value as a map of at most one token, which a head can read. */
    private TokenSum single(TokenSum value) {
        return value.sum().size() <= 1 ? value : whole(value);
    }

    private TokenSum rectified(TokenSum value) {
        return add(
                ScalarToken.TokenKind.RECTIFIER,
                List.of(single(value).sum()),
                value.range().max(Interval.ZERO));
    }

    private static TokenSum affine(double weight, TokenSum value, double bias) {
        return new TokenSum(
                value.sum().times(weight).plus(bias),
                value.range().times(weight).plus(bias));
    }

    @Override
    public TokenSum affine(Affine op) {
        Affine.Sum sum = new Affine.Sum().add(op.bias());
        Interval range = Interval.of(op.bias());
        for (int term = 0; term < op.size(); term++) {
            TokenSum read = wires.get(op.wire(term));
            sum.add(op.weight(term), read.sum());
            range = range.plus(read.range().times(op.weight(term)));
        }
        TokenSum value = new TokenSum(sum.toAffine(), range.intersect(claims.getOrDefault(wires.size(), Interval.ALL)));
        return readers[wires.size()] > 1 ? whole(value) : value;
    }

    @Override
    public TokenSum relu(Op.Relu op) {
        return rectified(wires.get(op.wire()));
    }

    @Override
    public TokenSum clamp(Op.Clamp op) {
        Interval limits = op.limits();
        TokenSum above = rectified(affine(1, wires.get(op.wire()), -limits.low()));
        return affine(-1, rectified(affine(-1, above, limits.high() - limits.low())), limits.high());
    }

    @Override
    public TokenSum square(Op.Square op) {
        TokenSum root = single(wires.get(op.wire()));
        return add(
                ScalarToken.TokenKind.SQUARE,
                List.of(root.sum(), root.sum()),
                root.range().clampedTo(Interval.ZERO.widen(op.range())).square());
    }

    @Override
    public TokenSum product(Op.Product op) {
        TokenSum left = single(wires.get(op.left()));
        TokenSum right = single(wires.get(op.right()));
        return add(
                ScalarToken.TokenKind.PRODUCT,
                List.of(left.sum(), right.sum()),
                left.range().times(right.range()));
    }
}
