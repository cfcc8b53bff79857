package dev.epsnet.runtime.internal.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plugins are compiled here, so that they are really outside the class path. */
class PluginLoaderTest {
    private static final String SERVICES = "META-INF/services/" + Plugin.class.getName();

    @TempDir
    Path folder;

    @TempDir
    Path scratch;

    @Test
    void eachJarHasItsOwnClassesAndSeesOnlyTheApi() throws IOException {
        jar("one.jar", plugin("one", ""));
        jar("two.jar", plugin("two", ""));
        Files.writeString(folder.resolve("one-sources.jar"), "not read");
        List<Plugin> plugins = PluginLoader.fromFolder(folder);
        assertThat(plugins).extracting(Plugin::name).containsExactly("one", "two");
        for (Class<?> hidden : List.of(Epsnet.class, ImmutableMap.class)) {
            assertThatThrownBy(() -> plugins.get(0).getClass().getClassLoader().loadClass(hidden.getName()))
                    .isInstanceOf(ClassNotFoundException.class);
        }
    }

    @Test
    void aModelNamesThePluginThatItNeedsEvenForAManifoldInsideAnother() throws IOException {
        Path jar = jar("curves.jar", plugin("curves", manifold("arc", "arc()")));
        Epsnet with = Epsnet.builder().plugins(jar).create();
        Path file = scratch.resolve("model.epsnet");
        Spec arc = Manifolds.ofType("arc");
        for (Spec manifold : List.of(arc, Manifolds.embedded(Manifolds.embedded(arc, 3), 5))) {
            with.save(with.build(Problem.on(manifold).target("x1*x2").epsilon(1e-2)), file);
            assertThat(with.verify(with.load(file)).certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
            assertThatThrownBy(() -> Epsnet.create().load(file))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("the manifold 'arc' of the plugin curves", "not installed");
        }
        Epsnet other = Epsnet.builder()
                .plugins(jar("other.jar", plugin("other", manifold("arc", "arc()"))))
                .create();
        assertThatThrownBy(() -> other.load(file)).hasMessageContainingAll("of the plugin curves", "other.jar");
    }

    @Test
    void aModelOpensWithoutThePluginOfItsClassButNamesItWhenVerified() throws IOException {
        Path jar = jar("classes.jar", plugin("classes", """
                public List<Provider<FunctionClass>> functionClasses() {
                    return List.of(new Provider<>("lipschitz", "of bounded slope", List.of(), settings -> new FunctionClass() {
                        public double smoothness() { return 1; }
                        public java.util.OptionalDouble norm() { return java.util.OptionalDouble.empty(); }
                        public double remainder(int dimension, double radius) { return dimension * radius; }
                    }));
                }
                """));
        Epsnet with = Epsnet.builder().plugins(jar).create();
        Path file = scratch.resolve("model.epsnet");
        with.save(
                with.build(Problem.on(Manifolds.sphere(1))
                        .target("x1")
                        .epsilon(1e-2)
                        .functionClass("lipschitz")),
                file);
        Model model = Epsnet.create().load(file);
        assertThatThrownBy(() -> Epsnet.create().verify(model))
                .hasMessageContaining("'lipschitz' of the plugin classes");
    }

    @Test
    void aFileThatIsNoJarIsNamed() throws IOException {
        Files.writeString(folder.resolve("notes.jar"), "plain text");
        assertRefused("notes.jar is damaged, or is not a jar");
    }

    @Test
    void aJarWithNoPluginIsNamed() throws IOException {
        jar("library.jar", Map.of("README", new byte[1]));
        assertRefused("library.jar holds no plugin");
    }

    @Test
    void aJarThatLacksItsPluginsClassIsNamed() throws IOException {
        jar("hollow.jar", Map.of(SERVICES, "Absent".getBytes(UTF_8)));
        assertRefused("hollow.jar", "Absent");
    }

    @Test
    void aJarForANewerJavaIsNamed() throws IOException {
        Map<String, byte[]> entries = plugin("future", "");
        entries.get("Offer.class")[7] = 127;
        jar("future.jar", entries);
        assertRefused("future.jar", "class file version 127");
    }

    @Test
    void aPluginThatFailsToStartIsNamedWithItsReason() throws IOException {
        jar("moody.jar", plugin("moody", "public Offer() { throw new IllegalStateException(\"no licence\"); }"));
        assertRefused("moody.jar", "no licence");
    }

    @Test
    void aBadNameOfAnExtensionIsNamed() throws IOException {
        jar("loud.jar", plugin("loud", manifold("ARC", "arc()")));
        assertRefused("loud.jar", "lower-case");
    }

    @Test
    void anotherVersionOfTheApiIsNamed() throws IOException {
        jar("next.jar", plugin("next", "public int apiVersion() { return API_VERSION + 1; }"));
        assertRefused("next.jar", "version " + (Plugin.API_VERSION + 1) + " of the API", "newer epsnet");
    }

    @Test
    void aClashNamesBothJars() throws IOException {
        jar("first.jar", plugin("first", manifold("arc", "arc()")));
        jar("second.jar", plugin("second", manifold("arc", "arc()")));
        assertRefused("first.jar", "second.jar", "both offer the manifold 'arc'");
    }

    @Test
    void twoReleasesOfOnePluginAreNamed() throws IOException {
        jar("curves-1.jar", plugin("curves", ""));
        jar("curves-2.jar", plugin("curves", ""));
        assertRefused("curves-1.jar", "curves-2.jar", "Two plugins have one name");
    }

    @Test
    void aLibraryThatIsMissedOnlyInUseIsNamedWithTheJar() throws IOException {
        Map<String, byte[]> entries = plugin(
                "needy",
                manifold("early", "Library.make()")
                        + "public String toString() { return String.valueOf(Library.make()); }"
                        + "static class Library { static Manifold make() { return arc(); } }");
        entries.remove("Offer$Library.class");
        Path jar = jar("needy.jar", entries);
        Problem problem = Problem.on(Manifolds.ofType("early")).target("x1").epsilon(1);
        assertThatThrownBy(() -> Epsnet.builder().plugins(jar).create().build(problem))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("needy.jar", "needs the class Offer$Library");
        assertThatThrownBy(PluginLoader.fromFolder(jar).get(0)::toString)
                .isInstanceOfSatisfying(
                        LinkageError.class,
                        failure -> assertThat(PluginLoader.blame(failure).orElseThrow())
                                .hasMessageContainingAll("needy.jar", "Offer$Library"));
    }

    private void assertRefused(String... complaints) {
        assertThatThrownBy(() -> Epsnet.builder().plugins(folder).create())
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(complaints);
    }

    private static String manifold(String name, String maker) {
        return """
                public List<Provider<Manifold>> manifolds() {
                    return List.of(new Provider<>("%s", "an arc", List.of(), settings -> %s));
                }
                static Manifold arc() {
                    var pieces = List.of(Piece.of(List.of(new Parameter("t", Interval.UNIT, false)), List.of("t", "t^2")));
                    return () -> pieces;
                }
                """.formatted(name, maker);
    }

    /** The entries of a jar whose plugin has that name and those further members. Its class always has one name. */
    private Map<String, byte[]> plugin(String name, String members) throws IOException {
        Path classes = Files.createTempDirectory(scratch, name);
        Path source = Files.writeString(classes.resolve("Offer.java"), """
                import dev.epsnet.api.domain.*;
                import dev.epsnet.api.number.*;
                import dev.epsnet.api.spi.*;
                import java.util.List;
                public class Offer implements Plugin {
                    public String name() { return "%s"; }
                    %s
                }
                """.formatted(name, members));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        Map<String, byte[]> entries = new TreeMap<>(Map.of(SERVICES, "Offer".getBytes(UTF_8)));
        try (Stream<Path> files = Files.list(classes)) {
            for (Path file : files.toList()) {
                entries.put(file.getFileName().toString(), Files.readAllBytes(file));
            }
        }
        return entries;
    }

    private Path jar(String name, Map<String, byte[]> entries) throws IOException {
        Path jar = folder.resolve(name);
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                out.putNextEntry(new JarEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
        return jar;
    }
}
