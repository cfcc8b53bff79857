package dev.epsnet.api.error;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Numbers and names as messages show them. */
public final class Wording {
    private static final int NAMES_LISTED = 20;
    private static final int LONGEST_QUOTE = 80;

    /** Controls, and invisible characters that break a line or turn its direction. The two joiners are spelling. */
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}\\uFFFF&&[^\\u200C\\u200D]]");

    private Wording() {}

    /** The value to seven significant digits. */
    public static String number(double value) {
        return number(value, 7);
    }

    /** The value to at most that many significant digits: {@code 0.25}, {@code 1e-6}. */
    public static String number(double value, int digits) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal rounded =
                BigDecimal.valueOf(value).round(new MathContext(digits)).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        return exponent >= -3 && exponent < 7
                ? rounded.toPlainString()
                : rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
    }

    /** The value rounded in a chosen direction, for a bound that must stay a bound when shown. */
    public static double rounded(double value, int digits, RoundingMode direction) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .round(new MathContext(digits, direction))
                        .doubleValue()
                : value;
    }

    /** A count with thousands separated. */
    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** A count with its noun: {@code 1 row}, {@code 2 rows}. */
    public static String count(long value, String singular, String plural) {
        return count(value) + " " + (value == 1 ? singular : plural);
    }

    /** A user's text in quotes, on one line and cut short if it is long. */
    public static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return "'" + printable(shown) + "'";
    }

    /** The text on one line, with a mark in place of each character that a terminal would obey or hide. */
    public static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(found -> found.group().isBlank() ? " " : "\uFFFD");
    }

    /** The text with those characters spelled out, but for tabs and the ends of lines. JSON keeps its meaning. */
    public static String escaped(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(found -> {
            boolean isLayout = "\t\n".contains(found.group()) || text.startsWith("\r\n", found.start());
            return isLayout
                    ? "$0"
                    : found.group().chars().mapToObj("\\\\u%04x"::formatted).collect(joining());
        });
    }

    /** The names separated by commas, with the middle of a long list left out. */
    public static String list(Collection<String> names) {
        List<String> all = List.copyOf(names);
        return all.size() <= NAMES_LISTED
                ? String.join(", ", all)
                : String.join(", ", all.subList(0, 3)) + ", ..., " + all.get(all.size() - 1);
    }

    /** A sentence to follow the report of an unknown name: the likely spelling, or else what there is. */
    public static String suggestion(String unknown, Collection<String> known) {
        if (known.isEmpty()) {
            return "There are none to choose from.";
        }
        int allowed = unknown.length() < 2 ? 0 : Math.min(3, 1 + unknown.length() / 5);
        return known.stream()
                .filter(name -> Math.abs(name.length() - unknown.length()) <= allowed)
                .filter(name -> editDistance(unknown, name) <= allowed)
                .min(Comparator.comparingInt(name -> editDistance(unknown, name)))
                .map(name -> "Did you mean " + quote(name) + "?")
                .orElseGet(() -> "Choose from: " + list(known) + ".");
    }

    /**
     * The choice that has the label.
     *
     * @param kind what the choices are, for the refusal of an unknown label
     */
    public static <T> T chosen(String kind, String label, T[] choices, Function<T, String> labelOf) {
        List<String> labels = Arrays.stream(choices).map(labelOf).toList();
        if (!labels.contains(label)) {
            throw new BadInputException("Unknown " + kind + " " + quote(label) + ". " + suggestion(label, labels));
        }
        return choices[labels.indexOf(label)];
    }

    /** Insertions, deletions, replacements and swaps of neighbours, ignoring case. */
    private static int editDistance(String first, String second) {
        char[] a = first.substring(0, Math.min(first.length(), LONGEST_QUOTE))
                .toLowerCase(Locale.ROOT)
                .toCharArray();
        char[] b = second.substring(0, Math.min(second.length(), LONGEST_QUOTE))
                .toLowerCase(Locale.ROOT)
                .toCharArray();
        int[][] cost = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) {
            for (int j = 0; j <= b.length; j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                cost[i][j] = Math.min(replace, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
                if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length][b.length];
    }
}
