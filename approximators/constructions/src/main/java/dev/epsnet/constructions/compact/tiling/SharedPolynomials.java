package dev.epsnet.constructions.compact.tiling;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.constructions.compact.synthesis.ChebyshevBasis;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Writes Chebyshev series whose coefficients differ from patch to patch. Products of basis polynomials are shared among
 * the series. Where it takes fewer products, the first variable is left out of those, and multiplies sums of them.
 *
 * <p>The errors of many products mostly cancel, so each is allowed its share of a root sum of squares. That is no bound,
 * and a search has to confirm it.
 */
final class SharedPolynomials {

    /** The part of a tolerance for the terms that are dropped. Round: varying it moved sizes by up to 3%. */
    private static final double FOR_DROPPING = 0.5;

    /** The part for all products and squares. Round: varying it moved sizes by up to 10%. */
    private static final double FOR_PRODUCTS = 0.6;

    /**
     * However little a square matters, it must keep those that read it within their ranges. Round: varying it moved
     * sizes by up to 4%.
     */
    private static final double ROUGHEST_SQUARE = 2e-3;

    /** The room that those ranges leave. Round: varying it moved sizes by up to 3%. */
    private static final double RANGE_SLACK = 1.02;

    private final FamilyBuilder family;
    private final List<CoefficientTable> tables;
    private final boolean factorsFirstAxis;

    /** The error that one product may add to a series, in that series' tolerances. */
    private final double share;

    private final List<ChebyshevBasis> bases = new ArrayList<>();
    private final Map<Long, Affine> products = new HashMap<>();

    private SharedPolynomials(FamilyBuilder family, List<Affine> variables, List<CoefficientTable> tables) {
        this.family = family;
        this.tables = tables;
        long shared = productCount(term -> term);
        long factored = productCount(term -> PackedDegrees.without(term, 0))
                + tables.stream()
                        .mapToLong(table -> groups(table, true).size() - 1)
                        .sum();
        this.factorsFirstAxis = factored < shared;
        int squares = 0;
        for (Affine variable : variables) {
            int axis = bases.size();
            BitSet degrees = new BitSet();
            terms().forEach(term -> degrees.set(PackedDegrees.along(term, axis)));
            squares += degrees.length();
            bases.add(new ChebyshevBasis(
                    family.builder(),
                    () -> variable,
                    degrees,
                    (root, degree) -> square(root, axis, degree, degrees.length())));
        }
        this.share = FOR_PRODUCTS / Math.sqrt((double) Math.min(shared, factored) + squares);
    }

    /** Some consecutive series of each fit, at variables that are already clamped. */
    static List<Affine> of(
            FamilyBuilder family, List<Affine> variables, int first, int count, IntToDoubleFunction tolerances) {
        List<CoefficientTable> tables = IntStream.range(0, count)
                .mapToObj(index -> CoefficientTable.of(
                        FOR_DROPPING,
                        family.fits().stream()
                                .map(fit -> fit.polynomial(first + index))
                                .toList(),
                        tolerances.applyAsDouble(index)))
                .toList();
        SharedPolynomials polynomials = new SharedPolynomials(family, variables, tables);
        return tables.stream().map(polynomials::value).toList();
    }

    private LongStream terms() {
        return tables.stream().flatMapToLong(table -> Arrays.stream(table.terms()));
    }

    private long productCount(LongUnaryOperator part) {
        return terms().map(part)
                .flatMap(SharedPolynomials::productsIn)
                .distinct()
                .count();
    }

    /** The term and each shorter one of which it is made, as long as they are mixed. */
    private static LongStream productsIn(long term) {
        return LongStream.iterate(term, PackedDegrees::isMixed, SharedPolynomials::cofactor);
    }

    private static boolean isMadeOf(long term, long product) {
        long rest = term;
        while (rest > product) {
            rest = cofactor(rest);
        }
        return rest == product;
    }

    /** The term without its first factor. */
    private static long cofactor(long term) {
        return PackedDegrees.without(term, PackedDegrees.firstAxis(term));
    }

    /** The terms by the degree of the first variable's factor, which is 0 for those that are simply added. */
    private static SortedMap<Integer, List<Long>> groups(CoefficientTable table, boolean factorsFirstAxis) {
        SortedMap<Integer, List<Long>> groups = new TreeMap<>();
        for (long term : table.terms()) {
            groups.computeIfAbsent(
                            factorsFirstAxis && PackedDegrees.isMixed(term) ? PackedDegrees.along(term, 0) : 0,
                            key -> new ArrayList<>())
                    .add(term);
        }
        return groups;
    }

    private Affine value(CoefficientTable table) {
        Affine.Sum sum = new Affine.Sum();
        groups(table, factorsFirstAxis).forEach((degree, terms) -> {
            List<Long> varying = terms.stream().filter(term -> term != 0).toList();
            Affine cofactor = family.sum(
                    varying.stream()
                            .map(term -> basis(term - PackedDegrees.of(0, degree)))
                            .toList(),
                    patch -> DoubleStream.concat(
                                    varying.stream().mapToDouble(term -> table.of(term)[patch]),
                                    DoubleStream.of(degree == 0 ? table.of(0)[patch] : 0))
                            .toArray());
            sum.add(
                    1,
                    degree == 0
                            ? cofactor
                            : family.builder()
                                    .product(
                                            bases.get(0).polynomial(degree),
                                            1,
                                            cofactor,
                                            table.largestSum(terms),
                                            share * table.tolerance()));
        });
        return sum.toAffine();
    }

    private Affine basis(long term) {
        int axis = PackedDegrees.firstAxis(term);
        Affine first = bases.get(axis).polynomial(PackedDegrees.along(term, axis));
        if (!PackedDegrees.isMixed(term)) {
            return first;
        }
        Affine product = products.get(term);
        if (product == null) {
            double gain = gain(other -> isMadeOf(other, term) ? 1 : 0);
            product = family.builder().product(first, 1, basis(cofactor(term)), 1, share / gain);
            products.put(term, product);
        }
        return product;
    }

    /** The square behind one degree. Its error reaches a higher one magnified by up to the square of their ratio. */
    private Affine square(Affine root, int axis, int degree, int degrees) {
        double gain = gain(term -> PackedDegrees.along(term, axis) < degree - 1
                ? 0
                : 2 * Math.pow((double) PackedDegrees.along(term, axis) / degree, 2));
        double tolerance = Math.min(share / gain, ROUGHEST_SQUARE * Math.pow((double) degree / degrees, 2));
        return family.builder().square(root, RANGE_SLACK * (1 + degree % 2), tolerance);
    }

    /** How strongly an error reaches any series, in its tolerances, given how strongly it reaches each term. */
    private double gain(LongToDoubleFunction onTerm) {
        return tables.stream()
                .mapToDouble(table -> table.weighted(onTerm) / table.tolerance())
                .reduce(share, Math::max);
    }
}
