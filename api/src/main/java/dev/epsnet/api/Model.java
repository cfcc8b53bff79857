package dev.epsnet.api;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import java.util.List;
import java.util.Optional;

/** A network with what is known of its error. It is immutable, and safe to share between threads. */
public interface Model {
    /** The name of the column that says whether the certificate covers a row. No output may have it. */
    String COVERAGE_COLUMN = "in_domain";

    /** The names of the inputs, in the order in which a point lists them. */
    List<String> inputs();

    /** The names of the outputs, in the order in which a prediction lists them. */
    List<String> outputs();

    /** The outputs at one point. */
    double[] predict(double[] point);

    /** The outputs at each point, by the fast evaluator. A point with a NaN or infinite input gets NaN. */
    double[][] predict(double[][] points);

    /** The same, by running the literal network layer by layer. It is slow, and is the reference. */
    double[][] predictLiterally(double[][] points);

    /** Whether the certificate covers the point. For a fitted model, whether it is near the data. */
    boolean inDomain(double[] point);

    /** Whether the certificate covers each point. */
    boolean[] inDomain(double[][] points);

    Certificate certificate();

    NetworkSize size();

    Circuit circuit();

    /**
     * The literal network, which is made on first use.
     *
     * @throws OutOfReachException if it would not fit in memory
     */
    Network network();

    /** What it was learned from and how it did on held-out rows, if it was fitted to data. */
    Optional<Training> training();

    /** The problem as it was given. A target that was code is not kept, and the problem of a fitted model is empty. */
    Problem problem();

    /** The extensions that made it. */
    Recipe recipe();
}
