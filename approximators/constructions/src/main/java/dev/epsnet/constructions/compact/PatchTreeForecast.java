package dev.epsnet.constructions.compact;

import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Estimates the size of a tree of patches as its levels are resolved, and refuses one that will pass a limit. A level
 * may be known only by a sample of its regions, each of which then stands for several.
 */
final class PatchTreeForecast {
    /** The most patches in one network. */
    private static final int MAX_PATCHES = 20_000;

    /** With fewer splits than this in a level, the tree is still cheap to follow and shows no trend. */
    private static final int NARROWEST_TREND = 48;

    /** An estimate from a sample, or from a trend, must pass a limit by this factor, so that no task is refused wrongly. */
    private static final double DOUBT = 2;

    /**
     * The evaluations that may be wasted on regions that do not fit: about a second's worth, and more for each weight
     * allowed. Where only a small network would do, a long search is not worth its time.
     */
    private static final double FREE_WORK = 2e6;

    private static final double WORK_PER_WEIGHT = 100;

    private final Task task;
    private final List<LevelStatistics> levels = new ArrayList<>();

    /** How many regions each one of the present level stands for. */
    private double multiplicity = 1;

    private double patches;
    private double weights;
    private double wastedWork;

    /** The logarithm of how many times smaller the present level's regions are than the whole, by volume. */
    private double logShrinkage;

    /** How many regions of one level had to split, and the mean logarithm of their excess errors. */
    private record LevelStatistics(double splits, double logExcess, double logShrinkage) {}

    PatchTreeForecast(Task task) {
        this.task = task;
    }

    /**
     * Takes the outcomes of some of the next level's regions: those that come from the splits last given.
     *
     * @throws OutOfReachException if the tree will be too large, with the place where the target is hardest to follow
     */
    void add(List<ManifoldRegion.RegionOutcome> outcomes, int regions) {
        multiplicity *= (double) regions / outcomes.size();
        List<ManifoldRegion.RegionSplit> splits = new ArrayList<>();
        for (ManifoldRegion.RegionOutcome outcome : outcomes) {
            if (outcome instanceof ManifoldRegion.RegionSplit split) {
                splits.add(split);
                wastedWork += multiplicity * split.wastedWork();
            } else {
                patches += multiplicity;
                weights += multiplicity * ((ManifoldRegion.FittedPatch) outcome).weights(task);
            }
        }
        double parts = splits.stream().mapToInt(split -> split.parts().size()).sum();
        double logExcess = splits.stream()
                .mapToDouble(split -> Math.log(Math.max(1, split.excess())))
                .average()
                .orElse(0);
        levels.add(new LevelStatistics(multiplicity * splits.size(), logExcess, logShrinkage));
        logShrinkage += splits.isEmpty() ? 0 : Math.log(parts / splits.size());
        double growth = expectedGrowth();
        double factor = growth / (multiplicity > 1 ? DOUBT : 1);
        double pendingWeights = multiplicity
                * splits.stream().mapToLong(ManifoldRegion.RegionSplit::weights).sum();
        if (factor * (patches + multiplicity * parts) > MAX_PATCHES) {
            throw new OutOfReachException((growth > 1 ? "At the rate at which errors fall, the" : "The")
                    + " target needs more than the limit of " + Wording.count(MAX_PATCHES) + " patches."
                    + place(splits));
        }
        try {
            task.requireAffordable(factor * (weights + pendingWeights));
        } catch (OutOfReachException tooLarge) {
            throw new OutOfReachException(tooLarge.getMessage() + place(splits), tooLarge);
        }
        if (!splits.isEmpty() && wastedWork > FREE_WORK + WORK_PER_WEIGHT * task.maxWeights()) {
            throw new OutOfReachException(
                    "The search for a network of up to " + Wording.count(task.maxWeights(), "weight", "weights")
                            + " reached the limit on its work." + place(splits));
        }
    }

    /**
     * Along a crease, errors fall by a steady factor while regions multiply by another. Then the trend since they were
     * four times as wide tells how many times larger the tree will get, long before it does.
     */
    private double expectedGrowth() {
        if (task.manifold().dimension() == 1) {
            // A crease is a point here, so regions multiply only at an oscillation, whose errors show no trend.
            return 1;
        }
        LevelStatistics last = levels.get(levels.size() - 1);
        double logWindow = task.manifold().dimension() * Math.log(4) - 1e-9;
        return levels.stream()
                .filter(earlier ->
                        last.splits() >= NARROWEST_TREND && last.logShrinkage() - earlier.logShrinkage() > logWindow)
                .reduce((earlier, later) -> later)
                .filter(earlier -> earlier.logExcess() - last.logExcess() >= Math.log(2))
                .map(earlier -> Math.pow(
                        last.splits() / earlier.splits(), last.logExcess() / (earlier.logExcess() - last.logExcess())))
                .map(growth -> Math.max(1, growth / DOUBT))
                .orElse(1.0);
    }

    /** A sentence, after a space, that names the region which is farthest from fitting. The whole manifold is no place. */
    private String place(List<ManifoldRegion.RegionSplit> splits) {
        return splits.stream()
                .filter(split -> levels.size() > 1)
                .max(Comparator.comparingDouble(ManifoldRegion.RegionSplit::excess))
                .map(split -> " Polynomials follow the target worst near "
                        + new ManifoldDomain(task.manifold())
                                .describe(split.parts().get(0).landmark()) + ".")
                .orElse("");
    }
}
