package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.Recipe;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.runtime.internal.plugin.ChosenExtension;
import java.util.List;
import java.util.Optional;

/**
 * A problem with every name resolved.
 *
 * @param constructions those that apply, in the order in which to try them
 */
record ResolvedProblem(
        Task task,
        Recipe.Choice manifold,
        List<ChosenExtension<Construction>> constructions,
        ChosenExtension<Backbone> backbone,
        ChosenExtension<Activation> activation,
        Optional<Recipe.Choice> functionClass) {
    Recipe recipe(ChosenExtension<Construction> construction, Spec details) {
        return new Recipe(
                manifold, construction.choice(), backbone.choice(), activation.choice(), functionClass, details);
    }
}
