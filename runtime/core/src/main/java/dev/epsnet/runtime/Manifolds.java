package dev.epsnet.runtime;

import dev.epsnet.api.Problem;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Descriptions of the built-in manifolds, for {@link Problem#on}. They are what a problem file holds. */
public final class Manifolds {
    private Manifolds() {}

    /** A variable or a parameter, with its range. An end is a number or a constant formula. */
    public record Range(String name, Spec ends, boolean isPeriodic) {
        /** The same range, whose two ends give one point. */
        public Range periodic() {
            return new Range(name, ends, true);
        }
    }

    public static Range range(String name, double low, double high) {
        return new Range(name, Spec.of(List.of(low, high)), false);
    }

    public static Range range(String name, String low, String high) {
        return new Range(name, Spec.of(List.of(low, high)), false);
    }

    /** The box whose variables, in this order, are the network's inputs. */
    public static Spec box(Range... variables) {
        return box(List.of(variables));
    }

    public static Spec box(List<Range> variables) {
        return ofType("box").with("variables", ranges(variables));
    }

    /** The unit sphere of that dimension, in x1 to x(dimension + 1). Dimension 1 is the circle. */
    public static Spec sphere(int dimension) {
        return ofType("sphere").with("dimension", dimension);
    }

    public static Spec sphere(int dimension, double radius) {
        return sphere(dimension).with("radius", radius);
    }

    /** The ring about the x3 axis. */
    public static Spec torus(double major, double minor) {
        return ofType("torus").with("major", major).with("minor", minor);
    }

    /** The rotation matrices, as x1 to x9 by rows. */
    public static Spec so3() {
        return ofType("so3");
    }

    /** The points that the formulas give, one for each input. */
    public static Spec parametric(List<Range> parameters, List<String> coordinates) {
        return ofType("parametric")
                .with("parameters", ranges(parameters))
                .with(
                        "periodic",
                        parameters.stream()
                                .filter(Range::isPeriodic)
                                .map(Range::name)
                                .toList())
                .with("coordinates", coordinates);
    }

    /** The part of a box or a parametric manifold that also meets those inequalities, such as {@code "x^2 + y^2 <= 1"}. */
    public static Spec where(Spec manifold, String... inequalities) {
        List<Object> all = new ArrayList<>();
        manifold.find(Piece.CONSTRAINTS_OPTION)
                .ifPresent(earlier -> all.addAll(earlier.isList() ? earlier.items() : List.of(earlier)));
        all.addAll(List.of(inequalities));
        return manifold.with(Piece.CONSTRAINTS_OPTION, all);
    }

    /** The base, placed without distortion among that many inputs. */
    public static Spec embedded(Spec base, int ambient) {
        return ofType("embedded").with("base", base).with("ambient", ambient);
    }

    /** The points within that distance of the base along any normal. The target is taken at the nearest point of the base. */
    public static Spec tube(Spec base, double radius) {
        return ofType("tube").with("base", base).with("radius", radius);
    }

    /** The tube whose radius is that fraction of the base's reach. */
    public static Spec tubeOfReach(Spec base, double fraction) {
        return ofType("tube").with("base", base).with("q", fraction);
    }

    /** The start of a description of any manifold, such as a plugin's. Add its options with {@link Spec#with}. */
    public static Spec ofType(String type) {
        return Spec.EMPTY.with("type", type);
    }

    private static Map<String, Spec> ranges(List<Range> ranges) {
        Map<String, Spec> byName = new LinkedHashMap<>();
        for (Range range : ranges) {
            if (byName.put(range.name(), range.ends()) != null) {
                throw new BadInputException(Wording.quote(range.name()) + " is given two ranges.");
            }
        }
        return byName;
    }
}
