package dev.epsnet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.Export;
import dev.epsnet.api.ExportOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.spi.Exporter;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What users rely on in an {@link Exporter}. */
public abstract class ExporterContract extends ExtensionContract<Exporter> {
    protected ExporterContract() {
        super(ExtensionKind.EXPORTER);
    }

    /** The outputs of an exported file at those points, from a reader that shares no code with the exporter. */
    protected abstract double[][] run(Path file, double[][] points) throws Exception;

    /** Small problems whose models it should export. */
    protected List<Problem> problems() {
        return ReferencePoints.smallProblems();
    }

    @Test
    public void itsFilesKeepTheirCertificates(@TempDir Path folder) throws Exception {
        Epsnet epsnet = epsnet();
        Path file = folder.resolve("model." + name());
        for (Problem problem : problems()) {
            Export export = epsnet.export(epsnet.build(problem), file, exportOptions());
            ReferencePoints reference = ReferencePoints.of(epsnet, problem, 200);
            reference.assertMet("the exported file", run(file, reference.points()), export.certificate());
        }
    }

    @Test
    public void oneModelAlwaysGivesTheSameBytes(@TempDir Path folder) {
        Epsnet epsnet = epsnet();
        Model model = epsnet.build(problems().get(0));
        List<Path> first =
                epsnet.export(model, folder.resolve("first"), exportOptions()).files();
        List<Path> second =
                epsnet.export(model, folder.resolve("second"), exportOptions()).files();
        assertThat(second).hasSameSizeAs(first);
        for (int i = 0; i < first.size(); i++) {
            assertThat(second.get(i)).isNotEmptyFile().hasSameBinaryContentAs(first.get(i));
        }
    }

    private ExportOptions exportOptions() {
        return new ExportOptions(Optional.of(name()), options());
    }
}
