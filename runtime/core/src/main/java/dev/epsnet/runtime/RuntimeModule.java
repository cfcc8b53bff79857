package dev.epsnet.runtime;

import com.google.inject.AbstractModule;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Provider;
import com.google.inject.Scopes;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.runtime.compile.Compiler;
import dev.epsnet.runtime.compile.Resolver;
import dev.epsnet.runtime.compile.Verifier;
import dev.epsnet.runtime.export.Exports;
import dev.epsnet.runtime.fit.Fitting;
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

    /** Binds by providers: for an injected constructor Guice would generate code, in a way that warns on Java 25. */
    @Override
    protected void configure() {
        binder().requireExplicitBindings();
        Provider<Resolver> resolver = getProvider(Resolver.class);

        bindService(Resolver.class, () -> new Resolver(catalog, workers, progress));
        bindService(Compiler.class, () -> new Compiler(resolver.get()));
        bindService(Verifier.class, () -> new Verifier(resolver.get(), catalog));
        bindService(Exports.class, () -> new Exports(catalog, resolver.get()));
        bindService(Fitting.class, () -> new Fitting(catalog, workers, progress));
    }

    private <T> void bindService(Class<T> type, Provider<T> provider) {
        bind(type).toProvider(provider).in(Scopes.SINGLETON);
    }
}
