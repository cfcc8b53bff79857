package dev.epsnet.constructions.compact;

import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Prices;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.localfit.FeatureFrame;
import dev.epsnet.constructions.compact.localfit.FrameSelector;
import dev.epsnet.constructions.compact.tiling.TiledDraft;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Covers the manifold with polynomial patches, from values of the target alone.
 *
 * @param triesSinglePatch whether a curved manifold may get one polynomial in more variables than it has dimensions
 */
public record CompactConstruction(TiledDraft.TubeStrategy onTube, boolean triesSinglePatch) implements Construction {
    public static final Provider<Construction> PROVIDER = new Provider<>(
            "compact",
            "polynomial patches, for any target on a manifold of up to 4 dimensions or a tube around one",
            List.of(
                    Option.optional(
                            "tube",
                            "on a tube: polynomial in all directions that matter, projection by steps, or auto for the smaller",
                            "auto"),
                    Option.optional(
                            "charts",
                            "on a curved manifold: flat for gated patches, or auto to try one polynomial for the whole as well",
                            "auto")),
            settings -> new CompactConstruction(
                    TiledDraft.TubeStrategy.valueOf(settings.get("tube")
                            .oneOf("auto", "polynomial", "projection")
                            .toUpperCase(Locale.ROOT)),
                    settings.get("charts").oneOf("auto", "flat").equals("auto")));

    /** The tables of degrees and samples stop here: patches multiply exponentially with the dimension. */
    private static final int MAX_DIMENSION = 4;

    @Override
    public Optional<String> objection(Task task) {
        int dimension = task.manifold().dimension();
        return dimension <= MAX_DIMENSION
                ? Optional.empty()
                : Optional.of(
                        "it covers manifolds of up to " + MAX_DIMENSION + " dimensions, and this one has " + dimension);
    }

    @Override
    public boolean followsConstraints() {
        return true;
    }

    @Override
    public Draft draft(Task task) {
        if (task.manifold().thickness() > 0) {
            return TiledDraft.of(task, onTube);
        }
        if (task.realiser().wantsSharedWiring() && !task.manifold().isConstrained()) {
            try {
                return TiledDraft.of(task, onTube);
            } catch (OutOfReachException tooRough) {
                // Nested gates follow finer features, and such a backbone can still write all their patches out.
                return ownWirings(task);
            }
        }
        return ownWirings(task);
    }

    private Draft ownWirings(Task task) {
        return triesSinglePatch && FeatureFrame.ofParameters(task.manifold()).isEmpty()
                ? singleOrNested(task)
                : nested(task);
    }

    /** Patches that each have their own wiring, under gates that nest wherever the target needs smaller ones. */
    public static Draft nested(Task task) {
        Optional<FeatureFrame> variables = FeatureFrame.ofParameters(task.manifold());
        return variables.isPresent()
                ? PatchTree.grow(task, variables.get(), BoxRegion.whole(task))
                : atlas(task, FrameSelector.choose(task));
    }

    private static Draft singleOrNested(Task task) {
        FeatureFrame frame = FrameSelector.choose(task);
        return SinglePatchDraft.of(task, frame, () -> atlas(task, frame))
                .filter(single -> !isBeatenByAtlas(single, task, frame))
                .map(Draft.class::cast)
                .orElseGet(() -> atlas(task, frame));
    }

    /** Flat charts can win at a local feature of the target, or where the manifold is so flat that one will do. */
    private static boolean isBeatenByAtlas(SinglePatchDraft single, Task task, FeatureFrame frame) {
        if (single.attempt().fit().convergesFast() && !SampledRegion.mayBeOnePatch(task, frame)) {
            return false;
        }
        Prices prices = task.realiser().prices();
        long weights = prices.circuit(single.circuit());
        try {
            return prices.circuit(atlas(task.withMaxWeights(weights), frame).circuit()) < weights;
        } catch (OutOfReachException larger) {
            return false;
        }
    }

    private static Draft atlas(Task task, FeatureFrame frame) {
        return PatchTree.grow(task, frame, SampledRegion.whole(task, frame));
    }

    @Override
    public ProofMethod proofMethod() {
        return ProofMethod.CELLS;
    }

    @Override
    public OptionalInt automaticTurn() {
        return OptionalInt.of(20);
    }
}
