package dev.epsnet.constructions.compact.localfit;

import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.spi.Prices;
import dev.epsnet.constructions.compact.synthesis.CheckPoints;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import dev.epsnet.proof.chebyshev.ChebyshevTable;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * Fits sparse Chebyshev series by least squares, taking one term at a time: the one that removes most error for its
 * price. With more variables than the points have dimensions, most terms are sums of others there, and are never taken.
 *
 * <p>The normal equations' Cholesky factor grows by a row with each term, and every candidate keeps the row that it
 * would add. It is for one thread.
 */
public final class GreedyLeastSquares {

    /**
     * Each degree multiplies a term's price, by less along the first axis. That keeps degrees from running away. Round:
     * varying it moved sizes by up to 5%.
     */
    private static final double PRICE_OF_FIRST_DEGREE = 1.15;

    /** The same along the other axes. Round: varying it moved sizes by up to 7%. */
    private static final double PRICE_OF_LATER_DEGREE = 1.35;

    /** Terms up to this total degree are candidates from the start. Round: varying it moved sizes by up to 7%. */
    private static final int FIRST_DEGREE = 4;

    /**
     * So are those this near to a chosen term along an axis: a symmetric target has only every other degree. Both 1 and
     * 4 cost up to a fifth more weights.
     */
    private static final int REACH = 2;

    /** Along one axis. Round: varying it changed no size. */
    private static final int MAX_DEGREE = 96;

    /**
     * Each time that the terms have grown by this factor, true residuals undo what damping and rounding have lost.
     * Round: varying it moved sizes by up to 8%.
     */
    private static final double GROWTH_PER_RESTART = 1.12;

    /**
     * The error is measured each time that the terms have grown by this fraction. Round: varying it moved sizes by up
     * to 5%.
     */
    private static final double GROWTH_PER_CHECK = 0.04;

    /** A new square is priced at this tolerance. Ten times more or less moved sizes by up to 4%. */
    private static final double SQUARE_TOLERANCE = 1e-3;

    private final CheckPoints checks;
    private final ChebyshevTable grid;
    private final ChebyshevMoments moments;
    private final int capacity;
    private final double damping;

    /** A term whose factor in the later axes is new needs a square of its own. Others need just a coefficient. */
    private final double squarePrice;

    private final List<CandidateTerm> chosen = new ArrayList<>();
    private final List<CandidateTerm> candidates = new ArrayList<>();
    private final Set<Long> offered = new HashSet<>();
    private final Set<Long> factors = new HashSet<>();
    private final List<OutputFit> outputs;

    /** Prepares to choose at most that many terms. */
    public GreedyLeastSquares(CheckPoints checks, int capacity, Prices prices) {
        this.checks = checks;
        this.squarePrice = prices.square(SQUARE_TOLERANCE);
        this.grid = checks.grid();
        this.moments = new ChebyshevMoments(grid);
        this.capacity = capacity;
        this.outputs =
                IntStream.range(0, checks.outputs()).mapToObj(OutputFit::new).toList();
        this.damping = Math.max(
                ChebyshevLeastSquares.DAMPING,
                Math.pow(ChebyshevLeastSquares.LARGE * Math.max(1, checks.excessOfZero()), -2));
        Arrays.stream(ChebyshevLeastSquares.terms(grid.dimension(), FIRST_DEGREE))
                .forEach(this::offer);
    }

    /**
     * The series reached, and the terms that they share in the order of their choice.
     *
     * @param excess their largest error, as a multiple of the goal
     */
    public record GreedyResult(List<ChebyshevSeries> series, List<Long> terms, double excess) {}

    /** Takes the given terms, and then more until the goal is met, the capacity is used or the terms are too costly. */
    public GreedyResult run(List<Long> start, Predicate<List<Long>> isTooCostly) {
        for (long term : start) {
            offer(term);
            candidates.stream().filter(each -> each.degrees == term).findFirst().ifPresent(this::choose);
        }
        int atRestart = 0;
        while (true) {
            Interruption.check();
            if (chosen.size() > GROWTH_PER_RESTART * atRestart) {
                atRestart = chosen.size();
                outputs.forEach(OutputFit::restart);
            }
            List<ChebyshevSeries> series =
                    outputs.stream().map(OutputFit::series).toList();
            GreedyResult result = new GreedyResult(
                    series, chosen.stream().map(term -> term.degrees).toList(), checks.excess(series));
            if (!(result.excess() > 1) || isFull() || isTooCostly.test(result.terms())) {
                return result;
            }
            for (int step = 0; step <= GROWTH_PER_CHECK * result.terms().size() && !isFull(); step++) {
                choose(best());
            }
        }
    }

    private boolean isFull() {
        return chosen.size() == capacity || candidates.isEmpty();
    }

    private CandidateTerm best() {
        CandidateTerm best = candidates.get(0);
        double most = 0;
        for (CandidateTerm term : candidates) {
            double worth = Vectors.dot(term.pulls, term.pulls) / (term.pivotSquared() * term.price);
            if (worth > most) {
                best = term;
                most = worth;
            }
        }
        return best;
    }

    private void choose(CandidateTerm term) {
        int index = chosen.size();
        candidates.remove(term);
        chosen.add(term);
        term.row = Arrays.copyOf(term.row, index);
        outputs.forEach(output -> output.project(index));
        boolean isNewFactor = factors.add(term.factor());
        for (CandidateTerm candidate : candidates) {
            candidate.eliminate(index);
            if (isNewFactor && candidate.factor() == term.factor()) {
                candidate.price /= squarePrice;
            }
        }
        for (int axis = 0; axis < grid.dimension(); axis++) {
            int own = PackedDegrees.along(term.degrees, axis);
            for (int degree = Math.max(0, own - REACH); degree <= Math.min(MAX_DEGREE, own + REACH); degree++) {
                offer(term.degrees + PackedDegrees.of(axis, degree) - PackedDegrees.of(axis, own));
            }
        }
    }

    private void offer(long degrees) {
        if (offered.add(degrees)) {
            CandidateTerm term = new CandidateTerm(degrees);
            for (int index = 0; index < chosen.size(); index++) {
                term.eliminate(index);
            }
            candidates.add(term);
        }
    }

    /** A product of Chebyshev polynomials, and what is left of it once the chosen terms are taken out. */
    private final class CandidateTerm {
        private final long degrees;

        /** For each output, the mean product of what is left and the residual, in units of the goal. */
        private final double[] pulls;

        private double[] row = new double[capacity];
        private double meanSquareLeft;
        private double price;

        CandidateTerm(long degrees) {
            this.degrees = degrees;
            this.pulls =
                    outputs.stream().mapToDouble(output -> output.pull(degrees)).toArray();
            this.meanSquareLeft = moments.ofProduct(degrees, degrees);
            this.price = (factors.contains(factor()) ? 1 : squarePrice)
                    * Math.pow(PRICE_OF_FIRST_DEGREE, PackedDegrees.along(degrees, 0))
                    * Math.pow(PRICE_OF_LATER_DEGREE, PackedDegrees.total(factor()));
        }

        long factor() {
            return PackedDegrees.without(degrees, 0);
        }

        double pivotSquared() {
            return Math.max(0, meanSquareLeft) + damping;
        }

        double pivot() {
            return Math.sqrt(pivotSquared());
        }

        void eliminate(int index) {
            CandidateTerm earlier = chosen.get(index);
            row[index] =
                    (moments.ofProduct(degrees, earlier.degrees) - Vectors.dot(earlier.row, row)) / earlier.pivot();
            meanSquareLeft -= row[index] * row[index];
            for (int output = 0; output < pulls.length; output++) {
                pulls[output] -= row[index] * outputs.get(output).projections[index];
            }
        }
    }

    /** One output's fit, as its series at the last restart and a correction to that. */
    private final class OutputFit {
        private final int index;

        /** Those of the residual on the chosen terms, once these are made orthonormal. */
        private final double[] projections = new double[capacity];

        private ChebyshevSeries settled = ChebyshevSeries.ZERO;
        private double[] weightedResiduals;

        OutputFit(int index) {
            this.index = index;
            this.weightedResiduals = weightedResiduals();
        }

        private double[] weightedResiduals() {
            return MathArrays.scale(
                    1 / (checks.goal(index) * grid.size()), checks.residuals(index, grid.values(settled)));
        }

        double pull(long term) {
            return grid.moments(new long[] {term}, weightedResiduals)[0];
        }

        void project(int position) {
            projections[position] =
                    chosen.get(position).pulls[index] / chosen.get(position).pivot();
        }

        ChebyshevSeries series() {
            ChebyshevSeries.SeriesSum sum = new ChebyshevSeries.SeriesSum().add(1, settled);
            double[] left = projections.clone();
            for (int position = chosen.size() - 1; position >= 0; position--) {
                CandidateTerm term = chosen.get(position);
                double coefficient = left[position] / term.pivot();
                Vectors.addTo(left, -coefficient, term.row);
                sum.add(term.degrees, coefficient * checks.goal(index));
            }
            return sum.toSeries();
        }

        void restart() {
            settled = series();
            weightedResiduals = weightedResiduals();
            long[] all = offered.stream().mapToLong(Long::longValue).sorted().toArray();
            double[] pulls = grid.moments(all, weightedResiduals);
            Consumer<CandidateTerm> pullAfresh = term -> term.pulls[index] =
                    pulls[Arrays.binarySearch(all, term.degrees)] - Vectors.dot(term.row, projections);
            for (int position = 0; position < chosen.size(); position++) {
                pullAfresh.accept(chosen.get(position));
                project(position);
            }
            candidates.forEach(pullAfresh);
        }
    }
}
