package dev.epsnet.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** This module's line of the architecture's table. {@code runtime/architecture} holds the others, which keeps Spark out of them. */
class SparkArchitectureTest {
    private static final JavaClasses MODULE = new ClassFileImporter()
            .importUrl(EpsnetModel.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void itUsesOnlyWhatItMay() {
        assertThat(MODULE).hasSizeGreaterThan(30);
        classes()
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "dev.epsnet.spark..",
                        "dev.epsnet.api..",
                        "dev.epsnet.runtime..",
                        "dev.epsnet.fit",
                        "dev.epsnet.manifolds.cloud",
                        "dev.epsnet.manifolds.linalg",
                        "org.apache.spark..",
                        "org.apache.hadoop..",
                        "org.apache.commons.lang3",
                        "scala..",
                        "org.slf4j",
                        "org.hipparchus..",
                        "com.google.common..",
                        "picocli",
                        "java..",
                        "org.jspecify..")
                .check(MODULE);
    }

    @Test
    void onlyTheJobWritesToTheConsole() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.epsnet.spark.job")
                .should(ACCESS_STANDARD_STREAMS)
                .check(MODULE);
    }

    @Test
    void packagesAreNullMarkedAndFormNoCycle() {
        assertThat(MODULE.stream().map(JavaClass::getPackage)).allMatch(each -> each.isAnnotatedWith(NullMarked.class));
        slices().matching("dev.epsnet.(**)").should().beFreeOfCycles().check(MODULE);
    }
}
