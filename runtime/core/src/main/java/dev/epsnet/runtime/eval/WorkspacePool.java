package dev.epsnet.runtime.eval;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Keeps a few workspaces between calls, however many threads have called at once. It never makes a thread wait. */
final class WorkspacePool {
    private final int lanes;
    private final AtomicReferenceArray<@Nullable Workspace> idle;

    WorkspacePool(int lanes, int mostKept) {
        this.lanes = lanes;
        this.idle = new AtomicReferenceArray<>(mostKept);
    }

    /** A workspace that no other thread has. */
    Workspace take() {
        for (int slot = 0; slot < idle.length(); slot++) {
            Workspace workspace = idle.get(slot);
            if (workspace != null && idle.compareAndSet(slot, workspace, null)) {
                return workspace;
            }
        }
        return new Workspace(lanes);
    }

    /** Keeps it, if there is room. */
    void giveBack(Workspace workspace) {
        for (int slot = 0; slot < idle.length(); slot++) {
            if (idle.get(slot) == null && idle.compareAndSet(slot, null, workspace)) {
                return;
            }
        }
    }
}
