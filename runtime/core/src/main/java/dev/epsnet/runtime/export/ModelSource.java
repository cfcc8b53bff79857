package dev.epsnet.runtime.export;

import dev.epsnet.api.network.Activation;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Edition;
import dev.epsnet.api.spi.Exportable;
import dev.epsnet.runtime.compile.Recast;
import dev.epsnet.runtime.compile.Recertifier;
import dev.epsnet.runtime.io.Json;
import dev.epsnet.runtime.model.StoredModel;
import dev.epsnet.runtime.plugin.Catalog;
import dev.epsnet.runtime.plugin.Chosen;
import dev.epsnet.runtime.plugin.Kind;
import java.util.List;
import java.util.Map;

/** The view of a model that an exporter gets. */
record ModelSource(StoredModel model, Catalog catalog, Recertifier recertifier) implements Exportable {
    private static final String RELU = "relu";

    @Override
    public List<Interval> inputBounds() {
        return recertifier.inputBounds(model);
    }

    @Override
    public Edition edition(Precision precision) {
        return edition(
                precision, catalog.recreate(Kind.ACTIVATION, model.recipe().activation()));
    }

    @Override
    public Edition reluEdition(Precision precision) {
        return edition(precision, catalog.create(Kind.ACTIVATION, RELU, Spec.EMPTY, Map.of()));
    }

    private Edition edition(Precision precision, Chosen<Activation> activation) {
        Backbone backbone =
                catalog.recreate(Kind.BACKBONE, model.recipe().backbone()).extension();
        return new ModelEdition(
                this,
                precision,
                activation.choice().name(),
                () -> Recast.of(
                        model.circuit(), model.contents().inputRanges(), backbone, activation.extension(), precision));
    }

    @Override
    public String json(Object tree) {
        return Json.format(tree);
    }
}
