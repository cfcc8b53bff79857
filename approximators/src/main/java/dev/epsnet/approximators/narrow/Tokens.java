package dev.epsnet.approximators.narrow;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.approximators.tokens.Flat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Gives tokens to the wires of a plain circuit. An affine map gets one only if several operations read it or one needs
 * it whole; otherwise its readers take over its terms.
 */
final class Tokens implements Op.Visitor<Tokens.Value> {
    private final List<Token> tokens = new ArrayList<>();
    private final List<Value> wires = new ArrayList<>();
    private final List<Affine> outputs = new ArrayList<>();

    /** A map whose wires are the numbers of tokens, and an interval that holds it. */
    record Value(Affine sum, Interval range) {}

    private Tokens() {}

    static Tokens of(Flat flat, List<Interval> inputRanges) {
        Tokens all = new Tokens();
        inputRanges.forEach(range -> all.wires.add(all.add(Token.Kind.INPUT, List.of(), range)));
        int[] readers = Flat.readers(flat.circuit());
        for (Op op : flat.circuit().ops()) {
            int wire = all.wires.size();
            Value value = op.accept(all);
            Interval claim = flat.claims().getOrDefault(wire, Interval.ALL);
            Value known = new Value(value.sum(), value.range().intersect(claim));
            all.wires.add(readers[wire] > 1 && op instanceof Affine ? all.whole(known) : known);
        }
        flat.circuit()
                .outputs()
                .forEach(wire -> all.outputs.add(all.single(all.wires.get(wire)).sum()));
        return all;
    }

    int count() {
        return tokens.size();
    }

    Token get(int token) {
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

    private Value add(Token.Kind kind, List<Affine> terms, Interval range) {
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
        tokens.add(new Token(kind, terms, block, range));
        return new Value(Affine.of(tokens.size() - 1), range);
    }

    /** The value as a token of its own. */
    private Value whole(Value value) {
        Affine sum = value.sum();
        if (sum.size() == 0 || (sum.size() == 1 && sum.equals(Affine.of(sum.wire(0))))) {
            return value;
        }
        return add(
                Token.Kind.SUM,
                IntStream.range(0, sum.size())
                        .mapToObj(term -> new Affine(
                                new int[] {sum.wire(term)},
                                new double[] {sum.weight(term)},
                                term == 0 ? sum.bias() : 0))
                        .toList(),
                value.range());
    }

    /** The value as a map of at most one token, which a head can read. */
    private Value single(Value value) {
        return value.sum().size() <= 1 ? value : whole(value);
    }

    private Value rectified(Value value) {
        return add(
                Token.Kind.RECTIFIER,
                List.of(single(value).sum()),
                value.range().max(Interval.ZERO));
    }

    private static Value affine(double weight, Value value, double bias) {
        return new Value(
                value.sum().times(weight).plus(bias),
                value.range().times(weight).plus(bias));
    }

    @Override
    public Value affine(Affine op) {
        Affine.Sum sum = new Affine.Sum().add(op.bias());
        Interval range = Interval.of(op.bias());
        for (int term = 0; term < op.size(); term++) {
            Value read = wires.get(op.wire(term));
            sum.add(op.weight(term), read.sum());
            range = range.plus(read.range().times(op.weight(term)));
        }
        return new Value(sum.toAffine(), range);
    }

    @Override
    public Value relu(Op.Relu op) {
        return rectified(wires.get(op.wire()));
    }

    @Override
    public Value clamp(Op.Clamp op) {
        Interval limits = op.limits();
        Value above = rectified(affine(1, wires.get(op.wire()), -limits.low()));
        return affine(-1, rectified(affine(-1, above, limits.high() - limits.low())), limits.high());
    }

    @Override
    public Value square(Op.Square op) {
        Value root = single(wires.get(op.wire()));
        return add(
                Token.Kind.SQUARE,
                List.of(root.sum(), root.sum()),
                root.range().clampedTo(Interval.ZERO.widen(op.range())).square());
    }

    @Override
    public Value product(Op.Product op) {
        Value left = single(wires.get(op.left()));
        Value right = single(wires.get(op.right()));
        return add(
                Token.Kind.PRODUCT,
                List.of(left.sum(), right.sum()),
                left.range().times(right.range()));
    }

    @Override
    public Value block(Op.Block op) {
        throw new IllegalStateException("blocks are written out first");
    }

    @Override
    public Value patches(Op.Patches op) {
        throw new IllegalStateException("gates are written out first");
    }
}
