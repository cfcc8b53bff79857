package dev.epsnet.runtime.internal;

import com.google.inject.AbstractModule;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Provider;
import com.google.inject.Scopes;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.runtime.internal.compile.ModelCompiler;
import dev.epsnet.runtime.internal.compile.ModelVerifier;
import dev.epsnet.runtime.internal.compile.ProblemResolver;
import dev.epsnet.runtime.internal.export.ModelExporter;
import dev.epsnet.runtime.internal.fit.ModelFitter;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;

/** Wires the runtime's services. Guice stays behind this class, so neither plugins nor embedding programs meet it. */
public final class RuntimeModule extends AbstractModule {
    private final ExtensionCatalog catalog;
    private final Workers workers;
    private final Progress progress;

    private RuntimeModule(ExtensionCatalog catalog, Workers workers, Progress progress) {
        this.catalog = catalog;
        this.workers = workers;
        this.progress = progress;
    }

    public static Injector injector(ExtensionCatalog catalog, Workers workers, Progress progress) {
        return Guice.createInjector(new RuntimeModule(catalog, workers, progress));
    }

    /** Binds by providers: for an injected constructor Guice would generate code, in a way that warns on Java 25. */
    @Override
    protected void configure() {
        binder().requireExplicitBindings();
        Provider<ProblemResolver> resolver = getProvider(ProblemResolver.class);

        bindService(ProblemResolver.class, () -> new ProblemResolver(catalog, workers, progress));
        bindService(ModelCompiler.class, () -> new ModelCompiler(resolver.get()));
        bindService(ModelVerifier.class, () -> new ModelVerifier(resolver.get(), catalog));
        bindService(ModelExporter.class, () -> new ModelExporter(catalog, resolver.get()));
        bindService(ModelFitter.class, () -> new ModelFitter(catalog, workers, progress));
    }

    private <T> void bindService(Class<T> type, Provider<T> provider) {
        bind(type).toProvider(provider).in(Scopes.SINGLETON);
    }
}
