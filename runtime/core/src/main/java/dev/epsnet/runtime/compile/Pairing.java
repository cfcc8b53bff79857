package dev.epsnet.runtime.compile;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.runtime.plugin.Catalog;
import dev.epsnet.runtime.plugin.Chosen;
import dev.epsnet.runtime.plugin.Kind;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which constructions can work with which backbones. */
record Pairing(Catalog catalog) {
    /** Each extension of the kind that needs no option to be given. */
    <T> Stream<Chosen<T>> withDefaults(Kind<T> kind) {
        return catalog.names(kind).stream()
                .filter(name -> catalog.find(kind, name).options().stream()
                        .allMatch(option -> option.fallback().isPresent()))
                .map(name -> catalog.create(kind, name, Spec.EMPTY, Map.of()));
    }

    /**
     * Those of the constructions whose circuits the backbone can realise.
     *
     * @throws BadInputException if there are none
     */
    List<Chosen<Construction>> realisable(List<Chosen<Construction>> constructions, Chosen<Backbone> backbone) {
        Predicate<Construction> fits = construction -> backbone.extension().realises(construction.gate());
        List<Chosen<Construction>> fitting = constructions.stream()
                .filter(chosen -> fits.test(chosen.extension()))
                .toList();
        if (fitting.isEmpty() && !constructions.isEmpty()) {
            Chosen<Construction> first = constructions.get(0);
            throw new BadInputException("The backbone " + backbone.choice().name() + " cannot realise the construction "
                    + first.choice().name() + ". The backbones that can are: "
                    + names(
                            Kind.BACKBONE,
                            other -> other.realises(first.extension().gate()))
                    + ". The constructions that suit " + backbone.choice().name() + " are: "
                    + names(Kind.CONSTRUCTION, fits) + ".");
        }
        return fitting;
    }

    private <T> String names(Kind<T> kind, Predicate<T> wanted) {
        return Wording.list(withDefaults(kind)
                .filter(chosen -> wanted.test(chosen.extension()))
                .map(chosen -> chosen.choice().name())
                .toList());
    }
}
