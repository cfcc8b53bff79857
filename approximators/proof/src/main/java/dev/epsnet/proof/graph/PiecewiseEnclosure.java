package dev.epsnet.proof.graph;

import dev.epsnet.api.formula.IntervalGradient;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.geometry.ParameterCell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.DoubleStream;

/**
 * The values and slopes of a function of one argument, enclosed on pieces of its range. Intervals over the whole range
 * would be far too wide for a fused function, and say nothing of a root but that it is infinitely steep somewhere.
 */
public final class PiecewiseEnclosure {
    /** A piece is halved until its enclosure is in doubt by less than this fraction of all the values seen. */
    private static final double DOUBT = 0.005;

    private static final int MAX_HALVINGS = 2048;
    /** A piece with no bound on its slope is halved until it varies by less than this fraction, which no tolerance does. */
    private static final double NEGLIGIBLE = 1e-15;

    private final FormulaNode node;
    private final List<EnclosedPiece> pieces;
    private final double[] ends;

    private record EnclosedPiece(Interval span, Interval values, Interval slope, Interval atMiddle) {
        static EnclosedPiece of(FormulaNode node, Interval span) {
            Interval middle = Interval.of(span.middle());
            Interval atMiddle = node.over(List.of(middle));
            Interval slope = node.slopes(List.of(span)).get(0);
            Interval values = node.over(List.of(span));
            if (slope.isBounded() && atMiddle.isBounded()) {
                values = values.intersect(
                        slope.low() >= 0 || slope.high() <= 0
                                ? node.over(List.of(Interval.of(span.low())))
                                        .hull(node.over(List.of(Interval.of(span.high()))))
                                : atMiddle.plus(slope.times(span.minus(middle))));
            }
            return new EnclosedPiece(span, IntervalGradient.orAll(values), slope, atMiddle);
        }

        /** How much of the enclosure's width may not be real. */
        double doubt() {
            return slope.isBounded()
                    ? Math.min(values.width(), slope.width() * span.width())
                    : values.width() * (DOUBT / NEGLIGIBLE);
        }
    }

    public PiecewiseEnclosure(FormulaNode node, Interval range) {
        Queue<EnclosedPiece> open = new PriorityQueue<>(
                Comparator.comparingDouble(EnclosedPiece::doubt).reversed());
        List<EnclosedPiece> done = new ArrayList<>();
        open.add(EnclosedPiece.of(node, range));
        Interval seen = Interval.EMPTY;
        for (int halving = 0;
                halving < MAX_HALVINGS && !open.isEmpty() && !(open.element().doubt() <= DOUBT * seen.width());
                halving++) {
            EnclosedPiece piece = open.remove();
            seen = piece.atMiddle().isBounded() ? seen.hull(piece.atMiddle()) : seen;
            ParameterCell cell = new ParameterCell(0, List.of(piece.span()));
            if (cell.isAtResolution(0)) {
                done.add(piece);
            } else {
                cell.halves(0)
                        .forEach(half ->
                                open.add(EnclosedPiece.of(node, half.box().get(0))));
            }
        }
        done.addAll(open);
        done.sort(Comparator.comparingDouble(piece -> piece.span().low()));
        this.node = node;
        this.pieces = List.copyOf(done);
        this.ends = pieces.stream().mapToDouble(piece -> piece.span().high()).toArray();
    }

    /** Where the pieces end. They crowd where the function has features. */
    public DoubleStream ends() {
        return Arrays.stream(ends);
    }

    /** Holds the values on a part of the range. */
    Interval values(Interval part) {
        Interval hull = Interval.EMPTY;
        for (EnclosedPiece piece : meeting(part)) {
            hull = hull.hull(piece.values());
        }
        return hull.intersect(node.over(List.of(part)));
    }

    /** Holds the slopes on a part of the range, with those of each piece that is steeper than the cap taken as zero. */
    Interval slope(Interval part, double cap) {
        Interval hull = Interval.EMPTY;
        boolean isCapped = false;
        for (EnclosedPiece piece : meeting(part)) {
            boolean isSteep = piece.slope().magnitude() > cap;
            hull = hull.hull(isSteep ? Interval.ZERO : piece.slope());
            isCapped |= isSteep;
        }
        return IntervalGradient.orAll(
                isCapped ? hull : hull.intersect(node.slopes(List.of(part)).get(0)));
    }

    /**
     * A cap on the slopes, and by how much the function varies in all on the pieces that are steeper. Between any two
     * arguments it then changes by no more than its capped slopes give, plus that variation.
     */
    record SlopeCap(double slope, double variation) {
        static final SlopeCap NONE = new SlopeCap(Double.POSITIVE_INFINITY, 0);
    }

    /** The lowest cap whose variation is within the allowance. */
    SlopeCap cap(double allowance) {
        List<EnclosedPiece> steepestFirst = new ArrayList<>(pieces);
        steepestFirst.sort(Comparator.comparingDouble(piece -> -piece.slope().magnitude()));
        double variation = 0;
        for (EnclosedPiece piece : steepestFirst) {
            double more = Rounding.sumUp(variation, piece.values().width());
            if (!(more <= allowance)) {
                return new SlopeCap(piece.slope().magnitude(), variation);
            }
            variation = more;
        }
        return new SlopeCap(0, variation);
    }

    /** The pieces that together hold a part of the range. */
    private List<EnclosedPiece> meeting(Interval part) {
        return part.isEmpty() ? List.of() : pieces.subList(indexOf(part.low()), indexOf(part.high()) + 1);
    }

    private int indexOf(double argument) {
        int found = Arrays.binarySearch(ends, argument);
        return Math.min(ends.length - 1, found >= 0 ? found : -found - 1);
    }
}
