package dev.epsnet.runtime;

import com.google.inject.AbstractModule;
import com.google.inject.Guice;
import com.google.inject.Injector;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.runtime.compile.Compiler;
import dev.epsnet.runtime.compile.Resolver;
import dev.epsnet.runtime.compile.Verifier;
import dev.epsnet.runtime.model.ModelFile;
import dev.epsnet.runtime.plugin.Catalog;

/** Wires the runtime's services. Guice stays behind this class, so neither plugins nor embedding programs meet it. */
final class RuntimeModule extends AbstractModule {
    private final Catalog catalog;
    private final Workers workers;
    private final Progress progress;

    private RuntimeModule(Catalog catalog, Workers workers, Progress progress) {
        this.catalog = catalog;
        this.workers = workers;
        this.progress = progress;
    }

    static Injector injector(Catalog catalog, Workers workers, Progress progress) {
        return Guice.createInjector(new RuntimeModule(catalog, workers, progress));
    }

    @Override
    protected void configure() {
        binder().requireExplicitBindings();
        bind(Catalog.class).toInstance(catalog);
        bind(Workers.class).toInstance(workers);
        bind(Progress.class).toInstance(progress);
        bind(Resolver.class);
        bind(Compiler.class);
        bind(Verifier.class);
        bind(ModelFile.class);
    }
}
