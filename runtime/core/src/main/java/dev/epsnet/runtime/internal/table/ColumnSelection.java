package dev.epsnet.runtime.internal.table;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Which columns of a table to read.
 *
 * @param numbers those to read as numbers
 * @param texts those to read as they are
 * @param othersBut if present, every other named column is read as numbers too, but for those that match these patterns
 * @param allowsMissing whether an empty or {@code NA} cell is read as NaN, and not refused
 */
public record ColumnSelection(
        List<String> numbers, List<String> texts, Optional<List<String>> othersBut, boolean allowsMissing) {
    /** How pandas and R head the index of a table that they save, and pandas one that it has read back. */
    private static final Pattern INDEX = Pattern.compile("|Unnamed: \\d+(\\.\\d+)?");

    public ColumnSelection {
        numbers = List.copyOf(numbers);
        texts = List.copyOf(texts);
        othersBut = othersBut.map(List::copyOf);
    }

    /** Just those columns. */
    public static ColumnSelection of(List<String> numbers, List<String> texts, boolean allowsMissing) {
        return new ColumnSelection(numbers, texts, Optional.empty(), allowsMissing);
    }

    /** The other columns of that file's header that are read as numbers. */
    public List<String> others(List<String> header, String file) {
        if (othersBut.isEmpty()) {
            return List.of();
        }
        Set<String> taken = new HashSet<>(numbers);
        taken.addAll(texts);
        List<String> unmatched = new ArrayList<>();
        for (String pattern : othersBut.get()) {
            List<String> matches =
                    header.stream().filter(glob(pattern).asMatchPredicate()).toList();
            if (matches.isEmpty()) {
                unmatched.add(pattern);
            }
            taken.addAll(matches);
        }
        if (!unmatched.isEmpty()) {
            throw new BadInputException(file + " has no column to ignore that matches " + CellText.listed(unmatched)
                    + ", in which * stands for any text and ? for one character. "
                    + Wording.printable(Wording.suggestion(unmatched.get(0), header)));
        }
        return header.stream()
                .filter(column ->
                        !taken.contains(column) && !INDEX.matcher(column).matches())
                .toList();
    }

    /** Whether the user gave this very name, for any purpose. */
    boolean mentions(String column) {
        return numbers.contains(column)
                || texts.contains(column)
                || othersBut.orElse(List.of()).contains(column);
    }

    private static Pattern glob(String pattern) {
        return Pattern.compile(Pattern.quote(pattern).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"), Pattern.DOTALL);
    }
}
