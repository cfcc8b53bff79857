package dev.epsnet.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which part may use which. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.epsnet");

    // The least numbers of classes keep a module that drops off the class path from passing unseen.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            api           | 40 |                                   |
            activations   | 2  | api                               |
            manifolds     | 15 | api                               | org.hipparchus..
            proof         | 20 | api manifolds                     | org.hipparchus..
            constructions | 20 | api manifolds proof               | org.hipparchus..
            backbones     | 20 | api manifolds proof               | org.hipparchus..
            fit           | 20 | api manifolds                     | org.hipparchus..
            runtime       | 25 | api manifolds proof constructions fit | org.hipparchus.. com.google.. jakarta.inject.. com.fasterxml.. de.siegmar.. org.mozilla.universalchardet.. org.objectweb.asm..
            onnx          | 6  | api                               | ai.onnx.proto.. com.google.protobuf..
            studies       | 10 | api manifolds proof constructions fit runtime | org.hipparchus..
            cli           | 10 | api runtime studies               | com.google.common.. picocli.. me.tongfei.. org.jetbrains.letsPlot.. javax.imageio..
            """)
    void aModuleUsesOnlyWhatItMay(String module, int leastClasses, String modules, String libraries) {
        assertThat(PRODUCT.that(resideInAnyPackage(ours(module)))).hasSizeGreaterThanOrEqualTo(leastClasses);
        String[] allowed = Stream.of(ours(module), ours(modules), words(libraries), words("java.. org.jspecify.."))
                .flatMap(Arrays::stream)
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAnyPackage(ours(module))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(PRODUCT);
    }

    @Test
    void onlyTheCommandLineWritesToTheConsole() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ours("cli"))
                .should(ACCESS_STANDARD_STREAMS)
                .check(PRODUCT);
    }

    @Test
    void builtInsAreReachedOnlyThroughTheSpi() {
        forbid(
                "proof constructions backbones fit runtime studies cli manifolds.linalg manifolds.cloud manifolds.geometry",
                "manifolds.shapes");
        forbid(
                "runtime studies cli",
                "activations onnx backbones constructions.compact constructions.compose constructions.papers.grid constructions.papers.atlas");
        // A study gives the bumps values that it has learned, which no problem can ask for.
        forbid("runtime cli", "constructions.papers.bumps");
    }

    @Test
    void theProofKnowsNothingOfWhatItChecks() {
        forbid("proof", "constructions backbones fit");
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

    private static void forbid(String users, String used) {
        noClasses()
                .that()
                .resideInAnyPackage(ours(users))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ours(used))
                .check(PRODUCT);
    }

    private static String[] ours(String packages) {
        return Arrays.stream(words(packages))
                .map(name -> "dev.epsnet." + name + "..")
                .toArray(String[]::new);
    }

    private static String[] words(String text) {
        return text == null ? new String[0] : text.split(" ", -1);
    }
}
