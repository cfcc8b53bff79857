package dev.epsnet.runtime.internal;

import com.google.common.base.Suppliers;
import com.google.inject.AbstractModule;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Provider;
import com.google.inject.Scopes;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.runtime.internal.compile.EditionCertifier;
import dev.epsnet.runtime.internal.compile.ModelCompiler;
import dev.epsnet.runtime.internal.compile.ModelVerifier;
import dev.epsnet.runtime.internal.compile.ProblemResolver;
import dev.epsnet.runtime.internal.eval.ThreadWorkers;
import dev.epsnet.runtime.internal.export.ModelExporter;
import dev.epsnet.runtime.internal.fit.ModelFitter;
import dev.epsnet.runtime.internal.model.ModelFile;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.PluginLoader;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The one place where the runtime is wired: it finds the extensions, and says how each service is made. Guice stays
 * behind this class, so neither plugins nor embedding programs meet it.
 */
public final class RuntimeModule extends AbstractModule {
    private final ExtensionCatalog catalog;
    private final Workers workers;
    private final Progress progress;
    private final ModelFile modelFile;
    private final Supplier<Injector> injector = Suppliers.memoize(() -> Guice.createInjector(this));

    /** Installs the class path's plugins and those others. A clash among them is refused at once. */
    public RuntimeModule(List<Plugin> plugins, int threads, Progress progress) {
        this.catalog = new ExtensionCatalog(Stream.concat(PluginLoader.fromClassPath().stream(), plugins.stream())
                .toList());
        this.workers = new ThreadWorkers(threads);
        this.progress = progress;
        this.modelFile = new ModelFile(catalog, workers);
    }

    public <T> T service(Class<T> type) {
        // Starting Guice would be a large part of a short prediction, which needs only to open a model.
        return type == ModelFile.class ? type.cast(modelFile) : injector.get().getInstance(type);
    }

    /** Binds by providers: for an injected constructor Guice would generate code, in a way that warns on Java 25. */
    @Override
    protected void configure() {
        binder().requireExplicitBindings();
        bind(ExtensionCatalog.class).toInstance(catalog);
        bind(Workers.class).toInstance(workers);
        bind(ModelFile.class).toInstance(modelFile);
        Provider<ProblemResolver> resolver =
                bindService(ProblemResolver.class, () -> new ProblemResolver(catalog, workers, progress));
        Provider<EditionCertifier> certifier =
                bindService(EditionCertifier.class, () -> new EditionCertifier(resolver.get()));
        bindService(ModelCompiler.class, () -> new ModelCompiler(resolver.get()));
        bindService(ModelVerifier.class, () -> new ModelVerifier(resolver.get()));
        bindService(ModelExporter.class, () -> new ModelExporter(catalog, certifier.get()));
        bindService(ModelFitter.class, () -> new ModelFitter(catalog, workers, progress));
    }

    private <T> Provider<T> bindService(Class<T> type, Provider<T> provider) {
        bind(type).toProvider(provider).in(Scopes.SINGLETON);
        return getProvider(type);
    }
}
