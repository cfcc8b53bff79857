package dev.epsnet.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaConstructorCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Which part may use which. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.epsnet");

    private static final PathMatcher SOURCE =
            FileSystems.getDefault().getPathMatcher("glob:**/src/main/java/dev/epsnet/**.java");

    private static final String MATHEMATICS = "manifolds.geometry manifolds.cloud manifolds.linalg org.hipparchus.. ";
    private static final String ARITHMETIC = "proof.chebyshev proof.taylormodel ";
    private static final String GUAVA = "com.google.common.. ";

    /**
     * What each package may use besides itself, the API and the JDK. A name that ends in two dots stands for a package
     * and those in it. No row but its own names a built-in extension, so those are reached only through the SPI.
     */
    private static final Map<String, String> MAY_USE = Map.ofEntries(
            entry("api..", ""),
            entry("activations", ""),
            entry("manifolds.linalg", "org.hipparchus.."),
            entry("manifolds.cloud", "manifolds.linalg org.hipparchus.."),
            entry("manifolds.geometry", MATHEMATICS),
            entry("manifolds.shapes", MATHEMATICS),
            entry("proof.sawtooth", ""),
            entry("proof.chebyshev", MATHEMATICS),
            entry("proof.taylormodel", MATHEMATICS + "proof.chebyshev"),
            entry("proof.bounds", MATHEMATICS + "proof.chebyshev"),
            entry("proof.graph", MATHEMATICS + "proof.bounds proof.taylormodel"),
            entry("proof.rewrite", MATHEMATICS + "proof.bounds proof.graph"),
            entry("proof.ramps", MATHEMATICS + "proof.taylormodel"),
            entry("proof.norm", MATHEMATICS + ARITHMETIC),
            entry("proof.hatgrid", MATHEMATICS + ARITHMETIC + "proof.norm proof.sawtooth"),
            entry("proof", MATHEMATICS + "proof.."),
            entry("constructions.sampled", MATHEMATICS + "proof"),
            entry(
                    "constructions.compact..",
                    MATHEMATICS + "proof.bounds proof.chebyshev proof.sawtooth constructions.papers.covering"),
            entry(
                    "constructions.compose",
                    MATHEMATICS
                            + "proof.bounds proof.rewrite proof.graph constructions.compact constructions.compact.synthesis"),
            entry(
                    "constructions.papers..",
                    MATHEMATICS + ARITHMETIC + "proof.norm proof.hatgrid proof.sawtooth constructions.sampled"),
            entry("constructions", "constructions.. proof.norm"),
            entry("backbones..", MATHEMATICS + "proof.sawtooth"),
            entry("fit", MATHEMATICS),
            entry(
                    "runtime..",
                    MATHEMATICS + GUAVA
                            + "proof proof.bounds proof.ramps constructions.sampled constructions.papers.covering fit"
                            + " com.google.inject.. jakarta.inject com.fasterxml.. de.siegmar.. org.mozilla.universalchardet org.objectweb.asm.. picocli"),
            // A study gives the bumps values that it has learned, which no problem can ask for.
            entry(
                    "studies..",
                    MATHEMATICS + GUAVA + "runtime.. constructions.papers.covering constructions.papers.bumps"),
            entry("cli..", GUAVA + "runtime.. studies.. picocli me.tongfei.. org.jetbrains.letsPlot.. javax.imageio"),
            entry("testkit", MATHEMATICS + "runtime.. org.junit.jupiter.api.. org.assertj.core.."),
            entry("onnx", "ai.onnx.proto com.google.protobuf"));

    static Set<String> rows() {
        return new TreeSet<>(MAY_USE.keySet());
    }

    // ArchUnit fails a rule that finds no class, so a module cannot drop off the class path unseen.
    @ParameterizedTest
    @MethodSource("rows")
    void aPackageUsesOnlyWhatItMay(String row) {
        classes()
                .that()
                .resideInAnyPackage(packages(row))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(packages(row + " api.. java.. org.jspecify.. " + MAY_USE.get(row)))
                .check(PRODUCT);
    }

    @Test
    void everyPackageHasARow() {
        classes()
                .should()
                .resideInAnyPackage(packages(String.join(" ", rows())))
                .check(PRODUCT);
    }

    @Test
    void aClassNameIsUsedOnce() throws IOException {
        // The sources are read, since the plugins and the benchmarks are not all on the class path.
        try (Stream<Path> files =
                Files.find(Path.of("../.."), Integer.MAX_VALUE, (file, attributes) -> SOURCE.matches(file))) {
            assertThat(files.map(file -> file.getFileName().toString())
                            .filter(name -> !name.equals("package-info.java")))
                    .hasSizeGreaterThan(300)
                    .doesNotHaveDuplicates();
        }
    }

    /** A method that only copies another certificate's kind is not seen here. {@code ErrorVerdict.Unproved} checks those. */
    @Test
    void onlyTheProofAndTheModelFileChooseTheKindProved() {
        Stream<String> makers = PRODUCT.get(Certificate.class).getConstructorCallsToSelf().stream()
                .map(JavaConstructorCall::getOrigin)
                .filter(method -> method.getAccessesFromSelf().stream()
                        .anyMatch(access -> access.getTargetOwner().isEquivalentTo(Certificate.Kind.class)
                                && Set.of("PROVED", "labelled", "valueOf", "values")
                                        .contains(access.getName())))
                .map(method -> method.getOwner().getSimpleName());
        assertThat(makers).containsOnly("CompletedProof", "ModelMetadata");
    }

    @Test
    void theRuntimeMeetsOperationsAndGatesThroughVisitors() {
        assertThat(PRODUCT.that(resideInAnyPackage(packages("runtime.. studies.. cli.."))).stream()
                        .flatMap(type -> type.getInstanceofChecks().stream()))
                .isNotEmpty()
                .noneMatch(check -> check.getRawType().isAssignableTo(Op.class)
                        || check.getRawType().isAssignableTo(Gate.class));
    }

    @Test
    void onlyTheWiringMakesACatalogOrUsesGuice() {
        assertThat(PRODUCT.get(ExtensionCatalog.class).getConstructorCallsToSelf())
                .extracting(call -> call.getOriginOwner().getSimpleName())
                .containsOnly("RuntimeModule");
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("runtime.internal"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.google.inject..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheCommandLineWritesToTheConsole() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("cli.."))
                .should(ACCESS_STANDARD_STREAMS)
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.epsnet.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void publicSignaturesShowNoGuiceJacksonOrGuava() {
        Stream<String> signatures = PRODUCT.that(resideInAnyPackage("dev.epsnet.api..", "dev.epsnet.runtime")).stream()
                .<Class<?>>map(JavaClass::reflect)
                .filter(type -> Modifier.isPublic(type.getModifiers()))
                .flatMap(ArchitectureTest::signatures);
        assertThat(signatures)
                .hasSizeGreaterThan(300)
                .noneMatch(signature -> signature.contains("com.google.") || signature.contains("com.fasterxml."));
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(PRODUCT.stream().map(JavaClass::getPackage).distinct())
                .isNotEmpty()
                .allMatch(each -> each.isAnnotatedWith(NullMarked.class));
    }

    private static Stream<String> signatures(Class<?> type) {
        return Stream.of(
                        Stream.ofNullable(type.getGenericSuperclass()).map(Type::getTypeName),
                        Arrays.stream(type.getGenericInterfaces()).map(Type::getTypeName),
                        Arrays.stream(type.getConstructors()).map(Constructor::toGenericString),
                        Arrays.stream(type.getMethods()).map(Method::toGenericString),
                        Arrays.stream(type.getFields()).map(Field::toGenericString))
                .flatMap(part -> part);
    }

    /** Our own are given without their common prefix. */
    private static String[] packages(String names) {
        return Arrays.stream(names.strip().split(" +"))
                .map(name ->
                        name.matches("(javax?|jakarta|org|com|de|me|ai)\\..*|picocli") ? name : "dev.epsnet." + name)
                .toArray(String[]::new);
    }
}
