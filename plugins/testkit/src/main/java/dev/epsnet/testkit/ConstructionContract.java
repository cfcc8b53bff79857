package dev.epsnet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Problem;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What epsnet relies on in a {@link Construction}. */
public abstract class ConstructionContract extends ExtensionContract<Construction> {
    protected ConstructionContract() {
        super(ExtensionKind.CONSTRUCTION);
    }

    /** Small problems that it should solve, with any backbone or class that it needs. The first must not be linear. */
    protected List<Problem> problems() {
        return ReferencePoints.smallProblems();
    }

    @Test
    public void itsModelsMeetTheToleranceAndVerifyFromTheirFiles(@TempDir Path folder) {
        Epsnet epsnet = epsnet();
        Path file = folder.resolve("model.epsnet");
        for (Problem problem : problems()) {
            assertThatCode(() -> {
                        epsnet.save(epsnet.build(using(problem)), file);
                        epsnet.verify(epsnet.load(file));
                    })
                    .as("building and verifying %s", problem.formulas())
                    .doesNotThrowAnyException();
            ReferencePoints.of(epsnet, problem, 100).assertMetBy(epsnet.load(file));
        }
    }

    @Test
    public void itGivesTheSameCircuitWhateverTheThreads() {
        Problem problem = using(problems().get(0));
        assertThat(builder().threads(3).create().build(problem).circuit())
                .as("the circuit of a second build")
                .isEqualTo(builder().threads(1).create().build(problem).circuit());
    }

    @Test
    public void aLimitOnWeightsThatItCannotMeetIsARefusal() {
        assertThatThrownBy(() -> epsnet().build(using(problems().get(0)), BuildOptions.DEFAULTS.withMaxWeights(2)))
                .isInstanceOf(OutOfReachException.class);
    }
}
