package dev.epsnet.runtime.internal.export;

import dev.epsnet.api.network.Activation;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Edition;
import dev.epsnet.api.spi.Exportable;
import dev.epsnet.runtime.internal.compile.EditionCertifier;
import dev.epsnet.runtime.internal.compile.PrecisionLowering;
import dev.epsnet.runtime.internal.io.Json;
import dev.epsnet.runtime.internal.model.StoredModel;
import dev.epsnet.runtime.internal.plugin.ChosenExtension;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.util.List;
import java.util.Map;

/** The view of a model that an exporter gets. */
record ExportableModel(StoredModel model, ExtensionCatalog catalog, EditionCertifier certifier) implements Exportable {
    private static final String RELU = "relu";

    @Override
    public List<Interval> inputBounds() {
        return certifier.inputBounds(model);
    }

    @Override
    public Edition edition(Precision precision) {
        return edition(
                precision,
                catalog.recreate(ExtensionKind.ACTIVATION, model.recipe().activation()));
    }

    @Override
    public Edition reluEdition(Precision precision) {
        return edition(precision, catalog.create(ExtensionKind.ACTIVATION, RELU, Spec.EMPTY, Map.of()));
    }

    private Edition edition(Precision precision, ChosenExtension<Activation> activation) {
        Backbone backbone = catalog.recreate(
                        ExtensionKind.BACKBONE, model.recipe().backbone())
                .extension();
        return new ModelEdition(
                this,
                precision,
                activation.choice().name(),
                () -> PrecisionLowering.of(
                        model.circuit(), model.contents().inputRanges(), backbone, activation.extension(), precision));
    }

    @Override
    public String json(Object tree) {
        return Json.format(tree);
    }
}
