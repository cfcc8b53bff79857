package dev.epsnet.runtime.internal.export;

import dev.epsnet.api.network.Activation;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Edition;
import dev.epsnet.api.spi.Exportable;
import dev.epsnet.runtime.internal.compile.EditionCertifier;
import dev.epsnet.runtime.internal.io.Json;
import dev.epsnet.runtime.internal.model.StoredModel;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.util.List;

/** The view of a model that an exporter gets. */
record ExportableModel(StoredModel model, ExtensionCatalog catalog, EditionCertifier certifier) implements Exportable {
    private static final String RELU = "relu";

    @Override
    public List<Interval> inputBounds() {
        return model.inputBounds();
    }

    @Override
    public Edition edition(Precision precision) {
        return new ModelEdition(
                model, certifier, precision, model.recipe().activation().name(), model.activation());
    }

    @Override
    public Edition reluEdition(Precision precision) {
        Activation relu =
                catalog.create(ExtensionKind.ACTIVATION, RELU, Spec.EMPTY).extension();
        return new ModelEdition(model, certifier, precision, RELU, relu);
    }

    @Override
    public String json(Object tree) {
        return Json.format(tree);
    }
}
