package dev.epsnet.api.spi;

/** Hears how a long computation is going. Any thread may call it. */
public interface Progress {
    /** Ignores everything. */
    Progress NONE = (stage, fraction) -> {};

    /** Reports that about that fraction of the stage is done. */
    void report(String stage, double fraction);
}
