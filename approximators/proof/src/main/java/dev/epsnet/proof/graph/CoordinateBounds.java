package dev.epsnet.proof.graph;

import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldExtent;
import dev.epsnet.manifolds.geometry.ParameterCell;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** What is known of a manifold's coordinates before any graph is searched. It serves every graph on that manifold. */
public final class CoordinateBounds {
    private final ManifoldDomain domain;
    private final List<Interval> ranges;
    private final Map<ParameterCell, List<Interval>> onPieces;
    private final boolean isFlat;

    public CoordinateBounds(ManifoldDomain domain) {
        this.domain = domain;
        this.ranges = ManifoldExtent.of(domain).coordinates();
        this.onPieces = new LinkedHashMap<>();
        domain.cells().forEach(piece -> onPieces.put(piece, domain.enclosure(piece)));
        Program shape = domain.piece(0).coordinates();
        long distinct = IntStream.range(0, shape.resultCount())
                .map(shape::resultStep)
                .distinct()
                .count();
        this.isFlat = onPieces.size() == 1
                && !domain.manifold().isConstrained()
                && distinct == shape.resultCount()
                && shape.steps().stream().allMatch(step -> step.operands().isEmpty());
    }

    private CoordinateBounds(CoordinateBounds rough, List<Interval> ranges) {
        this.domain = rough.domain;
        this.ranges = List.copyOf(ranges);
        this.onPieces = rough.onPieces;
        this.isFlat = rough.isFlat;
    }

    /** The same, with the range of each coordinate that the graph reads made tight by a search. */
    public CoordinateBounds tightenedFor(FormulaGraph graph) {
        if (isFlat) {
            return this;
        }
        GraphRanges bare = GraphRanges.plain(this, new FormulaGraph(ranges.size(), List.of(), List.of(), List.of()));
        BitSet read = graph.cone(graph.outputs()).get(0, ranges.size());
        List<Interval> tight = new ArrayList<>(ranges);
        read.stream()
                .forEach(coordinate -> tight.set(
                        coordinate,
                        bare.searched(
                                LinearForm.of(coordinate),
                                GraphRanges.SearchEffort.THOROUGH,
                                2L * read.cardinality())));
        return new CoordinateBounds(this, tight);
    }

    public ManifoldDomain domain() {
        return domain;
    }

    /** Holds each coordinate on the whole manifold. */
    public List<Interval> ranges() {
        return ranges;
    }

    /** Whether the coordinates fill the box of their ranges. */
    boolean isFlat() {
        return isFlat;
    }

    /** Holds each coordinate on each whole piece. */
    Map<ParameterCell, List<Interval>> onPieces() {
        return onPieces;
    }

    /** Holds a form in the coordinates alone. On a sphere, w·x is within the length of w, which no box shows. */
    Interval over(LinearForm form) {
        Interval byBox = form.over(ranges::get);
        OptionalDouble radius = domain.manifold().enclosingRadius();
        if (radius.isEmpty()) {
            return byBox;
        }
        Interval length = form.terms().values().stream()
                .map(Interval::square)
                .reduce(Interval.ZERO, Interval::plus)
                .sqrt();
        return byBox.intersect(form.constant().widen(Rounding.inflate(length.high() * radius.getAsDouble())));
    }
}
