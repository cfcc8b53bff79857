package dev.epsnet.runtime.compile;

import dev.epsnet.api.Recipe;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.runtime.plugin.Chosen;
import java.util.List;
import java.util.Optional;

/**
 * A problem with every name resolved.
 *
 * @param constructions those that apply, in the order in which to try them
 */
record Job(
        Task task,
        Recipe.Choice manifold,
        List<Chosen<Construction>> constructions,
        Chosen<Backbone> backbone,
        Chosen<Activation> activation,
        Optional<Recipe.Choice> functionClass) {
    Recipe recipe(Chosen<Construction> construction, Spec details) {
        return new Recipe(
                manifold, construction.choice(), backbone.choice(), activation.choice(), functionClass, details);
    }
}
