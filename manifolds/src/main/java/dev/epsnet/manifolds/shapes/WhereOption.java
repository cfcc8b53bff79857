package dev.epsnet.manifolds.shapes;

import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.Scope;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Settings;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.geometry.PieceRegion;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the inequalities that cut a piece down. A strict one is taken as closed. */
final class WhereOption {
    static final Option OPTION =
            Option.optional(Piece.CONSTRAINTS_OPTION, "inequalities that cut it down, as in x^2 + y^2 <= 1", List.of());

    /** Samples are drawn from the whole box and kept if inside, so a region must fill about one part in this many. */
    private static final int THINNEST = 10_000;

    private static final int HITS_NEEDED = 10;
    private static final int CELLS_TO_SHOW_EMPTY = 20_000;

    /** A bracket, a comparison, or a word that joins two conditions. */
    private static final Pattern MARK =
            Pattern.compile("[(\\[]|[)\\]]|[<>]=?|[≤≥]|(?<word>(?<=[\\w)])\\s+(and|or)\\s+(?=[\\w(]))");

    private WhereOption() {}

    /** The piece, cut down by any inequalities in the settings. They may use its parameters and those names. */
    static Piece cut(Piece whole, Settings settings, Map<String, Interval> constants, Map<String, String> definitions) {
        Spec option = settings.get(OPTION.name());
        List<Spec> inequalities = option.isList() ? option.items() : List.of(option);
        if (inequalities.isEmpty()) {
            return whole;
        }
        Scope sides = new Scope(whole.coordinates().inputs(), constants, definitions);
        Scope slacks = new Scope(whole.coordinates().inputs(), constants, definitions);
        inequalities.forEach(inequality -> read(inequality, sides, slacks));
        Piece piece = new Piece(whole.parameters(), whole.coordinates(), Optional.of(slacks.program()));
        requireRoom(piece, slacks.program());
        return piece;
    }

    /** Adds a slack for each comparison. Each side is first read alone, so that a mistake is shown in the user's text. */
    private static void read(Spec inequality, Scope sides, Scope slacks) {
        String text = inequality.text();
        List<String> terms = new ArrayList<>();
        BitSet rises = new BitSet();
        int depth = 0;
        int start = 0;
        for (Matcher mark = MARK.matcher(text); mark.find(); ) {
            char first = text.charAt(mark.start());
            if ("([".indexOf(first) >= 0) {
                depth++;
            } else if (")]".indexOf(first) >= 0) {
                depth--;
            } else if (depth == 0 && mark.group("word") != null) {
                throw inequality.error("may not use 'and' or 'or'. Make each inequality an item of its own, and write"
                        + " 'a <= 0 or b <= 0' as 'min(a, b) <= 0'");
            } else if (depth == 0) {
                rises.set(terms.size(), "<≤".indexOf(first) >= 0);
                terms.add(text.substring(start, mark.start()).strip());
                start = mark.end();
            }
        }
        terms.add(text.substring(start).strip());
        if (terms.size() < 2 || terms.contains("")) {
            throw inequality.error("must be formulas with <, <=, > or >= between them, as in 'x^2 + y^2 <= 1', not "
                    + Wording.quote(text));
        }
        terms.forEach(term -> sides.add(inequality.path(), term));
        for (int i = 0; i + 1 < terms.size(); i++) {
            String larger = terms.get(rises.get(i) ? i + 1 : i);
            String smaller = terms.get(rises.get(i) ? i : i + 1);
            slacks.add(inequality.path(), "(" + larger + ") - (" + smaller + ")");
        }
    }

    private static void requireRoom(Piece piece, Program slacks) {
        PieceRegion region = new PieceRegion(piece.box(), slacks);
        ParameterCell whole = new ParameterCell(0, piece.box());
        SplittableRandom random = new SplittableRandom(0);
        long hits = Stream.generate(
                        () -> whole.at(random.doubles(piece.box().size()).toArray()))
                .limit((long) HITS_NEEDED * THINNEST)
                .filter(region::contains)
                .limit(HITS_NEEDED)
                .count();
        if (hits == 0 && isEmpty(region, whole)) {
            throw new BadInputException(
                    "The domain is empty: no point within the ranges meets every inequality of 'where'.");
        }
        if (hits < HITS_NEEDED) {
            throw new OutOfReachException("The region that 'where' leaves is " + (hits == 0 ? "empty or " : "")
                    + "too thin to sample: it must fill about 1 part in " + Wording.count(THINNEST)
                    + " of the ranges. Narrow the ranges, or describe the region as a parametric manifold.");
        }
    }

    /** Whether a search of limited effort shows that no point is inside. */
    private static boolean isEmpty(PieceRegion region, ParameterCell whole) {
        Deque<ParameterCell> open = new ArrayDeque<>(List.of(whole));
        for (int examined = 0; examined < CELLS_TO_SHOW_EMPTY && !open.isEmpty(); examined++) {
            ParameterCell cell = open.remove();
            if (!region.excludes(cell)) {
                Optional<Integer> widest = region.undecidedAxes(cell).stream()
                        .boxed()
                        .max(Comparator.comparingDouble(
                                axis -> cell.box().get(axis).width()
                                        / whole.box().get(axis).width()));
                open.addAll(cell.halves(widest.orElse(0)));
            }
        }
        return open.isEmpty();
    }
}
