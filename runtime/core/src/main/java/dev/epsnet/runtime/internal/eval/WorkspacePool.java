package dev.epsnet.runtime.internal.eval;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Keeps a few workspaces between calls, however many threads have called at once. It never makes a thread wait. */
final class WorkspacePool {
    private final int lanes;
    private final AtomicReferenceArray<@Nullable RegisterWorkspace> idle;

    WorkspacePool(int lanes, int mostKept) {
        this.lanes = lanes;
        this.idle = new AtomicReferenceArray<>(mostKept);
    }

    /** A workspace that no other thread has. */
    RegisterWorkspace take() {
        for (int slot = 0; slot < idle.length(); slot++) {
            RegisterWorkspace workspace = idle.get(slot);
            if (workspace != null && idle.compareAndSet(slot, workspace, null)) {
                return workspace;
            }
        }
        return new RegisterWorkspace(lanes);
    }

    /** Keeps it, if there is room. */
    void giveBack(RegisterWorkspace workspace) {
        for (int slot = 0; slot < idle.length(); slot++) {
            if (idle.get(slot) == null && idle.compareAndSet(slot, null, workspace)) {
                return;
            }
        }
    }
}
