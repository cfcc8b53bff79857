package dev.epsnet.runtime.internal.export;

import com.google.common.base.Preconditions;
import com.google.common.base.Suppliers;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Edition;
import dev.epsnet.runtime.internal.compile.EditionCertifier;
import dev.epsnet.runtime.internal.compile.PrecisionLowering;
import dev.epsnet.runtime.internal.model.ModelMetadata;
import dev.epsnet.runtime.internal.model.StoredModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** An edition of a stored model. The model's own needs neither a new layout nor a new certificate. */
final class ModelEdition implements Edition {
    private final EditionCertifier certifier;
    private final StoredModel model;
    private final Precision precision;
    private final String activation;
    private final boolean isOwn;
    private final Supplier<PrecisionLowering> lowered;
    private final Supplier<Network> network = Suppliers.memoize(this::allocate);
    private final Supplier<Certificate> certificate = Suppliers.memoize(this::certify);

    ModelEdition(
            StoredModel model,
            EditionCertifier certifier,
            Precision precision,
            String activation,
            Activation function) {
        this.certifier = certifier;
        this.model = model;
        this.precision = precision;
        this.activation = activation;
        this.isOwn = precision == Precision.FLOAT64
                && activation.equals(model.recipe().activation().name());
        this.lowered = Suppliers.memoize(() -> PrecisionLowering.of(
                model.circuit(), model.contents().inputRanges(), model.backbone(), function, precision));
    }

    @Override
    public Precision precision() {
        return precision;
    }

    @Override
    public NetworkSize size() {
        return isOwn ? model.size() : lowering().size();
    }

    @Override
    public Optional<List<Long>> widths() {
        return lowering().widths();
    }

    @Override
    public Network network() {
        return network.get();
    }

    @Override
    public List<List<Interval>> neuronBounds() {
        Preconditions.checkState(widths().isPresent(), "only a plain chain has bounds on its neurons");
        return NeuronBounds.of(
                network(),
                model.inputBounds(),
                precision,
                lowered.get().isAnalysed() ? lowering().neuronRanges() : Optional.empty());
    }

    @Override
    public Certificate certificate() {
        return certificate.get();
    }

    @Override
    public Map<String, Object> description() {
        Map<String, Object> tree = ModelMetadata.of(model);

        tree.put("activation", activation);
        tree.put("precision", precision.label());
        tree.putAll(ModelMetadata.of(size()));
        tree.put("certificate", ModelMetadata.of(certificate()));
        return tree;
    }

    private Backbone.Lowering lowering() {
        return lowered.get().lowering();
    }

    private Network allocate() {
        return isOwn ? model.network() : lowering().network();
    }

    private Certificate certify() {
        return isOwn ? model.certificate() : certifier.certify(model, lowered.get(), network);
    }
}
