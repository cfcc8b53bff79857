package dev.epsnet.constructions.compact.tiling;

import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Prices;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.localfit.FeatureFrame;
import dev.epsnet.constructions.compact.localfit.Subsampling;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses the method and the number of tiles, by fitting a few tiles of ever finer tilings. */
final class TilingSearch {

    /** A round limit that leaves room for subdividing, under that of {@link TiledDraft}. */
    private static final int MAX_FIRST_TILES = 1024;

    /** Where a tile's fit starts. Round: it matters about as much as the seed. */
    static final int FIRST_DEGREE = 3;

    /**
     * An operation of a wiring that all tiles share is paid for once, and so matters little. Round: varying it changed
     * no size.
     */
    private static final int WEIGHTS_PER_SHARED_OP = 8;

    /**
     * A tile that does not fit is taken to cost as much as this many that do, for each dimension. Round: varying it
     * changed no size.
     */
    private static final int COST_OF_FAILURE = 4;

    /**
     * Smaller tiles bring fewer surprises among those not tried, so they are preferred unless they cost this much more.
     * Round: varying it moved sizes by up to 6%.
     */
    private static final double PREMIUM = 1.05;

    /**
     * Many tiles pay for the worst among them, which a few do not show. So many more must be forecast this much
     * smaller. Round: varying it changed no size.
     */
    private static final double FINER_SAVING = 0.7;

    private TilingSearch() {}

    /**
     * A tiling worth fitting in full.
     *
     * @param degree one that some of its tiles need
     * @param weights about the network's size
     */
    record TilingChoice(VoronoiTiling tiling, TileMethod method, int degree, double weights) {
        /** Whether this one, made for that many tiles, is preferred to an earlier choice. */
        boolean replaces(TilingChoice earlier, int count) {
            boolean isFarFiner = count > 2 * earlier.tiling.centres().size();
            return method.equals(earlier.method) || weights < earlier.weights * (isFarFiner ? FINER_SAVING : 1);
        }
    }

    static TilingChoice choose(Task task, FeatureFrame frame, List<TileMethod> methods) {
        TilingChoice best = null;
        List<TileMethod> promising = new ArrayList<>(methods);
        Map<TileMethod, Double> least = new HashMap<>();
        for (int count = 1; count <= MAX_FIRST_TILES && !promising.isEmpty(); count *= 2) {
            VoronoiTiling tiling = VoronoiTiling.even(task, frame, count);
            task.progress().report("trying " + count + " patches", 0);
            for (TileMethod method : List.copyOf(promising)) {
                Optional<TilingChoice> choice = trial(tiling, method);
                double weights = choice.map(TilingChoice::weights).orElse(Double.POSITIVE_INFINITY);
                boolean improves = weights < PREMIUM * least.getOrDefault(method, Double.POSITIVE_INFINITY);
                if (improves) {
                    least.merge(method, weights, Math::min);
                    best = best == null || choice.orElseThrow().replaces(best, count) ? choice.orElseThrow() : best;
                }
                // A method is dropped once it is twice as costly as another, or two doublings later still fits nothing.
                boolean isBeaten = best != null
                        && (choice.isPresent()
                                ? weights > 2 * best.weights()
                                : count >= 4 * best.tiling().centres().size());
                if (isBeaten || (!improves && least.containsKey(method))) {
                    promising.remove(method);
                }
            }
            task.requireAffordable(
                    best == null ? (double) task.realiser().prices().gate(count) : 0);
        }
        if (best == null) {
            throw new OutOfReachException(
                    "Even " + Wording.count(MAX_FIRST_TILES) + " patches are too large to follow the target.");
        }
        // A forecast may be too high, so only half of it is held against the limit.
        task.requireAffordable(best.weights() / 2);
        return best;
    }

    /** The forecast, if most of the tiles tried can be fitted. */
    private static Optional<TilingChoice> trial(VoronoiTiling tiling, TileMethod method) {
        Task task = tiling.task();
        int tiles = tiling.centres().size();
        List<Integer> tried = Subsampling.trialParts(tiles);
        List<TileFit> fits = task
                .workers()
                .map(
                        tried,
                        tile -> method.fit(new TileSampler(tiling, tile, List.of()), task.tolerances(), FIRST_DEGREE))
                .stream()
                .flatMap(Optional::stream)
                .toList();
        if (2 * fits.size() <= tried.size()) {
            return Optional.empty();
        }
        int features = tiling.frame().features().size();
        // Of the untried tiles that resemble one at the highest degree, about half will not fit.
        double failures = tried.size()
                - fits.size()
                + fits.stream().filter(TileFit::isAtHighestDegree).count() * (tiles - tried.size()) / (2.0 * tiles);
        double patches = tiles * (1 + (COST_OF_FAILURE * task.manifold().dimension() - 1) * failures / tried.size());
        Prices prices = task.realiser().prices();
        double weights;
        if (task.realiser().wantsSharedWiring()) {
            Family family = method.family(fits, features);
            double row = fits.stream()
                    .mapToInt(fit -> fit.series().stream()
                                    .mapToInt(ChebyshevSeries::size)
                                    .sum()
                            + (fit.chart().size() + 1) * (features + 1))
                    .average()
                    .orElseThrow();
            weights = patches * row
                    + prices.varyingCoefficient() * family.slots().length
                    + WEIGHTS_PER_SHARED_OP * family.body().ops().size();
        } else {
            weights = patches
                    * task.workers().map(fits, fit -> method.family(List.of(fit), features)).stream()
                            .mapToLong(family -> prices.gate(1)
                                    + prices.circuit(family.body())
                                    + (prices.varyingCoefficient() - 1L) * family.slots().length)
                            .average()
                            .orElseThrow();
        }
        return Optional.of(new TilingChoice(
                tiling, method, fits.stream().mapToInt(TileFit::degree).min().orElseThrow(), weights));
    }
}
