package dev.epsnet.runtime.internal.table;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds columns by name, and gathers the names that fail so that one message can give them all. */
final class ColumnFinder {
    private static final int NOT_FOUND = -1;

    private final List<String> header;
    private final Map<String, List<Integer>> byFoldedName;
    private final Set<String> absent = new LinkedHashSet<>();
    private final Set<String> ambiguities = new LinkedHashSet<>();
    private boolean hasFoundAny;

    ColumnFinder(List<String> header) {
        this.header = header;
        this.byFoldedName =
                IntStream.range(0, header.size()).boxed().collect(Collectors.groupingBy(i -> folded(header.get(i))));
    }

    /** The name without regard to case, or to how its accents are stored. */
    static String folded(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }

    /** The place of each. A name in another case will do, if no other column or wanted name could be meant. */
    int[] find(List<String> wanted) {
        Map<String, List<String>> rivals =
                wanted.stream().distinct().collect(Collectors.groupingBy(ColumnFinder::folded));
        return wanted.stream()
                .mapToInt(name ->
                        find(name, rivals.getOrDefault(folded(name), List.of()).size() > 1))
                .toArray();
    }

    private int find(String name, boolean hasRival) {
        List<Integer> alike = byFoldedName.getOrDefault(folded(name), List.of());
        List<Integer> exact =
                alike.stream().filter(place -> header.get(place).equals(name)).toList();
        List<Integer> found = exact.isEmpty() && !hasRival ? alike : exact;
        hasFoundAny |= !found.isEmpty();
        if (found.size() == 1) {
            return found.get(0);
        }
        if (found.isEmpty()) {
            absent.add(name);
        } else {
            ambiguities.add(
                    found.size() + " columns named " + Wording.quote(name) + (exact.isEmpty() ? " but for case" : ""));
        }
        return NOT_FOUND;
    }

    /**
     * Refuses the file if any name so far has failed.
     *
     * @param ifNoneFound what to add if they all have
     */
    void requireAllFound(String file, String ifNoneFound) {
        List<String> sentences = new ArrayList<>();
        if (!absent.isEmpty()) {
            sentences.add(file + " has no " + (absent.size() == 1 ? "column" : "columns") + " named "
                    + CellText.listed(List.copyOf(absent)) + ". Its header row has "
                    + Wording.list(header.stream().map(Wording::quote).toList()) + "."
                    + (hasFoundAny ? "" : ifNoneFound));
        }
        if (!ambiguities.isEmpty()) {
            sentences.add(file + " has " + Wording.list(ambiguities) + ". Rename all but one.");
        }
        if (!sentences.isEmpty()) {
            throw new BadInputException(String.join(" ", sentences));
        }
    }
}
