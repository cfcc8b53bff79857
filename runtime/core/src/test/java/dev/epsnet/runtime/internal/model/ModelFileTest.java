package dev.epsnet.runtime.internal.model;

import static dev.epsnet.runtime.ModelFixtures.EPSNET;
import static dev.epsnet.runtime.ModelFixtures.onUnitInterval;
import static dev.epsnet.runtime.ModelFixtures.points;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.runtime.internal.io.AtomicFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFileTest {
    private static final Problem CURVED = Problem.on(Manifolds.embedded(Manifolds.sphere(2), 5))
            .target("wave", "sin(2*x1)*x3")
            .target("height", "x3")
            .epsilon(1e-2)
            .activation("leaky-relu:0.1")
            .construction("compact")
            .option("charts", "flat");

    @TempDir
    private Path folder;

    @Test
    void aLoadedModelIsTheSavedOne() {
        for (Problem problem : List.of(
                CURVED,
                Problem.from(CURVED.spec().keeping(key -> !key.equals("options")))
                        .construction("compose"))) {
            Model saved = EPSNET.build(problem);
            Model loaded = EPSNET.load(save(EPSNET, saved));
            double[][] points = points(problem, 100);
            assertThat(loaded.certificate()).isEqualTo(saved.certificate());
            assertThat(loaded.circuit()).isEqualTo(saved.circuit());
            assertThat(loaded.recipe()).isEqualTo(saved.recipe());
            assertThat(loaded.predict(points)).isDeepEqualTo(saved.predict(points));
            assertThat(loaded.predictLiterally(points)).isDeepEqualTo(saved.predictLiterally(points));
        }
    }

    @Test
    void theBytesDoNotDependOnTheThreads() throws IOException {
        Epsnet one = Epsnet.builder().threads(1).create();
        Epsnet four = Epsnet.builder().threads(4).create();
        byte[] serial = Files.readAllBytes(save(one, one.build(CURVED)));
        assertThat(save(four, four.build(CURVED))).hasBinaryContent(serial);
    }

    @Test
    void aFamilyKeepsItsRows() {
        Circuit line = new Circuit(1, List.of(Affine.of(0).plus(1)), List.of(1));
        Family family = new Family(line, new int[] {0, 1}, 2, patch -> new double[] {patch, -patch - 1});
        Gate gate = new Gate.Nearest(List.of(Affine.of(0), Affine.constant(0)), 0.1, List.of(Interval.UNIT));
        Circuit circuit = new Circuit(1, List.of(new Op.Patches(List.of(0), gate, List.of(family))), List.of(1));
        assertThat(new CircuitArrayReader(
                                new CircuitArrayWriter().circuit(circuit).toBytes())
                        .circuit())
                .isEqualTo(circuit);
    }

    @Test
    void everyCutAndEveryChangedByteIsNamedAsSuch() throws IOException {
        byte[] bytes = Files.readAllBytes(save(EPSNET, EPSNET.build(onUnitInterval("x^2", 0.1))));
        for (int position = 0; position < bytes.length; position++) {
            byte[] changed = bytes.clone();
            changed[position] ^= 1;
            assertRefused(Arrays.copyOf(bytes, position), "is cut short");
            assertRefused(changed, "is damaged");
        }
    }

    @Test
    void aNewerFormatAndAForeignFileAreNamedAsSuch() {
        String claims = "epsnet model, format 0003, metadata 000000000000, arrays 000000000000, crc32c 00000000";
        CRC32C checksum = new CRC32C();
        checksum.update(claims.getBytes(US_ASCII));
        assertRefused("%s %08x\n".formatted(claims, checksum.getValue()).getBytes(US_ASCII), "newer release");
        assertRefused("{\"manifold\": {}}".getBytes(US_ASCII), "is not an epsnet model");
    }

    /** The sample has every kind of operation. It must open, and prove, in every later release. */
    @Test
    void formatOneStillOpens() {
        Model model = EPSNET.load(Path.of("src/test/resources/format-1.epsnet"));
        assertThat(model.inputs()).containsExactly("x", "y");
        assertThat(model.predict(new double[] {0.25, 0.75})[0]).isCloseTo(0.5 * Math.log(0.251), within(1e-6));
        assertThat(EPSNET.verify(model).certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
    }

    /** The two samples' derivations use every rule, so one fails if what one of them writes ever changes. */
    @Test
    void formatTwoStillOpens() {
        Model model = EPSNET.load(Path.of("src/test/resources/format-2.epsnet"));
        assertThat(model.inputs()).containsExactly("x", "y", "a", "b");
        double[] outputs = model.predict(new double[] {0.3, 0.4, 1, 3});
        assertThat(outputs[0]).isCloseTo(3.0 / 16, within(1e-2 * 3 / 16));
        assertThat(outputs[1]).isCloseTo(Math.sin(60) + 0.5 + Math.cosh(2.4) / 200, within(1e-3));
        assertThat(EPSNET.verify(model).certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
    }

    @Test
    void formatTwoStillOpensWithARootAJumpAndACutDomain() {
        Model model = EPSNET.load(Path.of("src/test/resources/format-2-handbook.epsnet"));
        double[] outputs = model.predict(new double[] {0.5, 1, 10});
        assertThat(outputs[0]).isCloseTo(2, within(0.2));
        assertThat(outputs[1]).isCloseTo(2.5, within(0.01));
        assertThat(model.inDomain(new double[] {0.5, 1, 10})).isTrue();
        assertThat(model.inDomain(new double[] {0.95, 1, 10})).isFalse();
        assertThat(EPSNET.verify(model).certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("model.epsnet"), "old");
        assertThatThrownBy(() -> AtomicFile.write(file, out -> {
                    out.write(new byte[200_000]);
                    throw new IOException("No space left on device");
                }))
                .hasMessageContaining("No space left on device");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("model.epsnet");
    }

    @Test
    void anInterruptedSaveLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("model.epsnet"), "old");
        Model model = EPSNET.build(onUnitInterval("x^2", 0.1));

        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> EPSNET.save(model, file)).hasMessageContaining("the thread was interrupted");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("model.epsnet");
    }

    @Test
    void aModelThatWouldNotOpenIsNotSaved() {
        Object units = "m";
        for (int depth = 1; depth < Spec.MAX_NESTING; depth++) {
            units = List.of(units);
        }
        Model model = EPSNET.build(Problem.from(onUnitInterval("x", 0.1).spec().with("units", units)));

        assertThatThrownBy(() -> save(EPSNET, model)).hasMessageEndingWith("exceeds the maximum allowed (64).");
        assertThat(folder).isEmptyDirectory();
    }

    private Path save(Epsnet epsnet, Model model) {
        Path file = folder.resolve("model.epsnet");
        epsnet.save(model, file);
        return file;
    }

    private static void assertRefused(byte[] bytes, String cause) {
        assertThatThrownBy(() -> FileEnvelope.read(new ByteArrayInputStream(bytes), "m.epsnet"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }
}
