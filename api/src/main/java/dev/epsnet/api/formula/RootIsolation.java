package dev.epsnet.api.formula;

import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;

/**
 * What intervals show of an equation's roots, for all members of a box of arguments at once. The unknown's range is
 * cut into pieces, and those on which the expression cannot be zero are dropped. There is exactly one root if the rest
 * form one stretch, on which the expression is strictly monotone and changes sign.
 */
public final class RootIsolation {
    /** When these run out, the pieces that are left stay in doubt. */
    private static final int MAX_CUTS = 256;

    /** Once no cutting can show one root, these few still narrow the enclosure. */
    private static final int CUTS_WITHOUT_HOPE = 8;

    /** A range whose ends are farther apart than this factor is cut by orders of magnitude. */
    private static final double WIDE_RATIO = 16;

    /** How many roots each member of the box has. */
    public enum RootCount {
        NONE,
        ONE,
        SEVERAL,
        UNKNOWN
    }

    /** A part of the range that may hold roots. The expression rises on it (1), falls (-1), or is in doubt (0). */
    private record RootStretch(Interval span, int direction) {}

    private final ImplicitFunction function;
    private final List<Interval> arguments;
    private final Interval low;
    private final Interval high;
    private final List<RootStretch> stretches;
    private int cutsLeft = MAX_CUTS;

    /** {@code low} and {@code high} hold the ends of the range. */
    RootIsolation(ImplicitFunction function, List<Interval> arguments, Interval low, Interval high) {
        this.function = function;
        this.arguments = arguments;
        this.low = low;
        this.high = high;
        this.stretches = joined(pieces(new Interval(low.low(), high.high())));
    }

    private List<RootStretch> pieces(Interval range) {
        if (!range.isBounded()) {
            return range.isEmpty() ? List.of() : List.of(new RootStretch(range, 0));
        }
        List<RootStretch> kept = new ArrayList<>();
        Deque<Interval> open = new ArrayDeque<>(List.of(range));
        while (!open.isEmpty()) {
            Interval span = open.removeFirst();
            if (!function.residual(arguments, span).contains(0)) {
                continue;
            }
            Interval slope = function.slopeInUnknown(arguments, span);
            if (slope.mignitude() > 0) {
                int direction = slope.low() > 0 ? 1 : -1;
                if (!(at(span.low(), direction).low() > 0
                        || at(span.high(), direction).high() < 0)) {
                    kept.add(new RootStretch(span, direction));
                }
            } else if (mayVanish(span, slope)) {
                List<Interval> parts = cutsLeft-- > 0 ? parts(span) : List.of();
                open.addAll(parts);
                if (parts.isEmpty()) {
                    kept.add(new RootStretch(span, 0));
                }
            }
        }
        return kept;
    }

    /** By the mean value theorem. */
    private boolean mayVanish(Interval span, Interval slope) {
        Interval middle = Interval.of(span.middle());
        Interval atMiddle = function.residual(arguments, middle);
        if (atMiddle.contains(0) && function.slopeInUnknown(arguments, middle).contains(0)) {
            cutsLeft = Math.min(cutsLeft, CUTS_WITHOUT_HOPE);
        }
        return !slope.isBounded()
                || !(atMiddle.plus(slope.times(span.minus(middle))).mignitude() > 0);
    }

    /** Two parts that cover the span, or none if it is too short. Zero is cut first, since poles and edges lie there. */
    static List<Interval> parts(Interval span) {
        double cut;
        if (span.low() < 0 && span.high() > 0) {
            cut = 0;
        } else if (span.mignitude() == 0) {
            cut = (span.low() + span.high()) / WIDE_RATIO;
        } else if (span.magnitude() > WIDE_RATIO * span.mignitude()) {
            cut = Math.copySign(Math.sqrt(span.magnitude()) * Math.sqrt(span.mignitude()), span.low());
        } else {
            cut = span.middle();
        }
        return span.low() < cut && cut < span.high()
                ? List.of(new Interval(span.low(), cut), new Interval(cut, span.high()))
                : List.of();
    }

    private static List<RootStretch> joined(List<RootStretch> pieces) {
        Deque<RootStretch> joined = new ArrayDeque<>();
        for (RootStretch piece : pieces.stream()
                .sorted(Comparator.comparingDouble(stretch -> stretch.span().low()))
                .toList()) {
            boolean continues = !joined.isEmpty()
                    && joined.getLast().span().high() == piece.span().low()
                    && joined.getLast().direction() == piece.direction();
            joined.add(
                    continues
                            ? new RootStretch(joined.removeLast().span().hull(piece.span()), piece.direction())
                            : piece);
        }
        return List.copyOf(joined);
    }

    /** The expression, with the sign that makes it rise. */
    private Interval at(double unknown, int direction) {
        Interval value = function.residual(arguments, Interval.of(unknown));
        return direction > 0 ? value : value.negate();
    }

    public RootCount count() {
        long sure = stretches.stream().filter(this::holdsRoot).count();
        if (sure > 1) {
            return RootCount.SEVERAL;
        }
        if (stretches.isEmpty()) {
            return RootCount.NONE;
        }
        return stretches.size() == 1 && sure == 1 ? RootCount.ONE : RootCount.UNKNOWN;
    }

    /** The sign must change on the part of the stretch that is within the range for every member of the box. */
    private boolean holdsRoot(RootStretch stretch) {
        Interval inside = stretch.span().intersect(new Interval(/* low= */ low.high(), /* high= */ high.low()));
        return stretch.direction() != 0
                && !inside.isEmpty()
                && at(inside.low(), stretch.direction()).high() <= 0
                && at(inside.high(), stretch.direction()).low() >= 0;
    }

    /** Holds every root of every member of the box. */
    public Interval enclosure() {
        return stretches.isEmpty()
                ? Interval.EMPTY
                : new Interval(lowest(stretches.get(0)), highest(stretches.get(stretches.size() - 1)));
    }

    /** A rising expression has no root below a point at which it is not yet positive. The solver only proposes one. */
    private double lowest(RootStretch stretch) {
        DoubleUnaryOperator most = unknown -> at(unknown, stretch.direction()).high();
        double proposed = crossing(stretch, most).low();
        return !Double.isNaN(proposed) && most.applyAsDouble(proposed) <= 0
                ? proposed
                : stretch.span().low();
    }

    private double highest(RootStretch stretch) {
        DoubleUnaryOperator least = unknown -> at(unknown, stretch.direction()).low();
        double proposed = crossing(stretch, least).high();
        return !Double.isNaN(proposed) && least.applyAsDouble(proposed) >= 0
                ? proposed
                : stretch.span().high();
    }

    private static Interval crossing(RootStretch stretch, DoubleUnaryOperator bound) {
        return stretch.direction() == 0 ? Interval.EMPTY : BracketingSolver.solve(bound, stretch.span());
    }

    /** What stands in the way of exactly one root, as a clause. It is meant for a box of about one point. */
    public String describe() {
        return switch (count()) {
            case NONE -> "there is no root for " + range();
            case SEVERAL ->
                "there is more than one root for " + range() + ", such as "
                        + stretches.stream()
                                .filter(this::holdsRoot)
                                .limit(2)
                                .map(stretch -> shown(new Interval(lowest(stretch), highest(stretch))))
                                .collect(Collectors.joining(" and "));
            case ONE, UNKNOWN -> doubt();
        };
    }

    /** The same, where it is only known that exactly one root cannot be shown nearby. */
    public String doubt() {
        return "exactly one root for " + range() + " cannot be shown"
                + stretches.stream()
                        .filter(stretch -> stretch.direction() == 0)
                        .findFirst()
                        .map(stretch -> ", since near " + function.unknown() + " = " + shown(stretch.span())
                                + " the expression may be flat, undefined or infinitely steep")
                        .orElse(", since the root may be a multiple one there, or leave that range");
    }

    private String range() {
        return function.unknown() + " from " + shown(low) + " to " + shown(high);
    }

    /** What lies within the margin of an end at zero is shown as zero. */
    private String shown(Interval value) {
        boolean isZero =
                value.low() <= 0 && value.mignitude() <= 1e-11 * low.hull(high).magnitude();
        return Wording.number(isZero ? 0 : value.middle());
    }
}
