package dev.epsnet.runtime.internal.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkspacePoolTest {
    @Test
    void aCrowdOfCallersLeavesOnlyAFewWorkspacesBehind() {
        WorkspacePool pool = new WorkspacePool(1, 3);
        List<RegisterWorkspace> crowd = Stream.generate(pool::take).limit(50).toList();
        crowd.forEach(pool::giveBack);

        List<RegisterWorkspace> later = Stream.generate(pool::take).limit(50).toList();

        assertThat(later).doesNotHaveDuplicates().filteredOn(crowd::contains).hasSize(3);
    }
}
