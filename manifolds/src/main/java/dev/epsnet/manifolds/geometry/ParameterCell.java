package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A closed box of parameters within one piece of a manifold. */
public record ParameterCell(int piece, List<Interval> box) {
    public ParameterCell {
        box = List.copyOf(box);
    }

    /** The cell of that site alone. */
    public static ParameterCell of(Site site) {
        return new ParameterCell(
                site.piece(),
                Arrays.stream(site.parameters()).mapToObj(Interval::of).toList());
    }

    public Site centre() {
        return new Site(piece, box.stream().mapToDouble(Interval::middle).toArray());
    }

    public double volume() {
        return box.stream().mapToDouble(Interval::width).reduce(1, (product, side) -> product * side);
    }

    /** The cell of the centre alone. */
    public ParameterCell middle() {
        return of(centre());
    }

    /** The site at that fraction of each side. */
    public Site at(double[] fractions) {
        double[] parameters = new double[box.size()];
        Arrays.setAll(parameters, axis -> box.get(axis).at(fractions[axis]));
        return new Site(piece, parameters);
    }

    /** Two cells that together cover this one. */
    public List<ParameterCell> halves(int axis) {
        Interval side = box.get(axis);
        return List.of(
                with(axis, new Interval(side.low(), side.middle())),
                with(axis, new Interval(side.middle(), side.high())));
    }

    public ParameterCell with(int axis, Interval side) {
        List<Interval> changed = new ArrayList<>(box);
        changed.set(axis, side);
        return new ParameterCell(piece, changed);
    }

    public boolean contains(Site site) {
        double[] parameters = site.parameters();
        return site.piece() == piece
                && IntStream.range(0, box.size()).allMatch(axis -> box.get(axis).contains(parameters[axis]));
    }

    /** Whether the side is so short that rounding blurs its halves. */
    public boolean isAtResolution(int axis) {
        return box.get(axis).width() <= Math.max(16 * Math.ulp(box.get(axis).magnitude()), 0x1p-500);
    }
}
