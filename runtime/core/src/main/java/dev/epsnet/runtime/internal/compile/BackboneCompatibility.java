package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.runtime.internal.plugin.ChosenExtension;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which constructions can work with which backbones. */
record BackboneCompatibility(ExtensionCatalog catalog) {
    /** Each extension of the kind that needs no option to be given. */
    <T> Stream<ChosenExtension<T>> withDefaults(ExtensionKind<T> kind) {
        return catalog.names(kind).stream()
                .filter(name -> catalog.find(kind, name).options().stream()
                        .allMatch(option -> option.fallback().isPresent()))
                .map(name -> catalog.create(kind, name, Spec.EMPTY));
    }

    /**
     * Those of the constructions whose circuits the backbone can realise.
     *
     * @throws BadInputException if there are none
     */
    List<ChosenExtension<Construction>> realisable(
            List<ChosenExtension<Construction>> constructions, ChosenExtension<Backbone> backbone) {
        Predicate<Construction> fits = construction -> backbone.extension().realises(construction.gate());
        List<ChosenExtension<Construction>> fitting = constructions.stream()
                .filter(chosen -> fits.test(chosen.extension()))
                .toList();
        if (fitting.isEmpty() && !constructions.isEmpty()) {
            ChosenExtension<Construction> first = constructions.get(0);
            throw new BadInputException("The backbone " + backbone.choice().name() + " cannot realise the construction "
                    + first.choice().name() + ". The backbones that can are: "
                    + names(
                            ExtensionKind.BACKBONE,
                            other -> other.realises(first.extension().gate()))
                    + ". The constructions that suit " + backbone.choice().name() + " are: "
                    + names(ExtensionKind.CONSTRUCTION, fits) + ".");
        }
        return fitting;
    }

    private <T> String names(ExtensionKind<T> kind, Predicate<T> wanted) {
        return Wording.list(withDefaults(kind)
                .filter(chosen -> wanted.test(chosen.extension()))
                .map(chosen -> chosen.choice().name())
                .toList());
    }
}
