package dev.epsnet.runtime.export;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Edition;
import dev.epsnet.api.spi.Exportable;
import dev.epsnet.runtime.compile.Resolver;
import dev.epsnet.runtime.io.Json;
import dev.epsnet.runtime.model.Metadata;
import dev.epsnet.runtime.model.StoredModel;
import dev.epsnet.runtime.plugin.Catalog;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The view of a model that an exporter gets. */
record ModelSource(StoredModel model, Catalog catalog, Resolver resolver) implements Exportable {
    @Override
    public List<Interval> inputBounds() {
        return model.contents().inputRanges();
    }

    @Override
    public Edition edition(Precision precision) {
        if (precision != Precision.FLOAT64) {
            throw new OutOfReachException("The backbone does not bound its errors in " + precision.label() + ".");
        }
        return new Edition() {
            @Override
            public Precision precision() {
                return precision;
            }

            @Override
            public NetworkSize size() {
                return model.size();
            }

            @Override
            public Optional<List<Long>> widths() {
                return Optional.empty();
            }

            @Override
            public Network network() {
                return model.network();
            }

            @Override
            public List<List<Interval>> neuronBounds() {
                throw new IllegalStateException("the backbone gives no widths");
            }

            @Override
            public Certificate certificate() {
                return model.certificate();
            }

            @Override
            public Map<String, Object> description() {
                return Metadata.of(model);
            }
        };
    }

    @Override
    public Edition reluEdition(Precision precision) {
        return edition(precision);
    }

    @Override
    public String json(Object tree) {
        return Json.format(tree);
    }
}
