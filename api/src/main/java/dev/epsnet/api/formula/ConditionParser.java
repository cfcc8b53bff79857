package dev.epsnet.api.formula;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Reads the condition of an {@code if}.
 *
 * <pre>
 * any        = all { ("or" | "||" | "|") all }
 * all        = single { ("and" | "&amp;&amp;" | "&amp;") single }
 * single     = "not" single | ("and" | "or") "(" any { "," any } ")" | "(" any ")" | sum comparison sum { comparison sum }
 * comparison = "&lt;" | "&lt;=" | "&gt;" | "&gt;="
 * </pre>
 */
final class ConditionParser {
    private static final String END_OF_WORD = "(?![\\p{L}0-9_])";
    private static final Pattern AND = Pattern.compile("(?i:and)" + END_OF_WORD + "|&&?");
    private static final Pattern OR = Pattern.compile("(?i:or)" + END_OF_WORD + "|\\|\\|?");
    static final Pattern COMPARISON = Pattern.compile("<=|>=|<(?!>)|[>≤≥]");
    private static final Pattern EQUALITY = Pattern.compile("[=≠]|[!~]=|<>");

    /** What may follow a condition in parentheses, and never a sum in them that starts a comparison. */
    private static final Pattern AFTER_CONDITION = Pattern.compile("[,)]|" + AND + "|" + OR);

    private final FormulaParser formulas;
    private final FormulaReader reader;
    private final Scope scope;

    ConditionParser(FormulaParser formulas, FormulaReader reader, Scope scope) {
        this.formulas = formulas;
        this.reader = reader;
        this.scope = scope;
    }

    Condition any() {
        List<Condition> parts = new ArrayList<>();
        do {
            parts.add(all());
        } while (reader.accept(OR));
        return Condition.any(parts);
    }

    private Condition all() {
        List<Condition> parts = new ArrayList<>();
        do {
            parts.add(formulas.nested(this::single));
        } while (reader.accept(AND));
        return Condition.all(parts);
    }

    private Condition single() {
        String word = reader.peek(FormulaParser.NAME);
        String keyword = formulas.isUsersName(word) ? "" : word.toLowerCase(Locale.ROOT);
        if (keyword.equals("not") && reader.accept(word)) {
            return formulas.nested(this::single).negated();
        }
        if ((keyword.equals("and") || keyword.equals("or")) && reader.accept(word)) {
            formulas.expect("(");
            List<Condition> parts = new ArrayList<>();
            do {
                parts.add(any());
            } while (reader.accept(","));
            formulas.expect(")");
            return keyword.equals("and") ? Condition.all(parts) : Condition.any(parts);
        }
        if (reader.seesAfterParentheses(AFTER_CONDITION) && reader.accept("(")) {
            Condition inner = any();
            formulas.expect(")");
            return inner;
        }
        return comparisons();
    }

    private Condition comparisons() {
        List<Condition> parts = new ArrayList<>();
        int left = formulas.sum();
        for (int start = reader.skipSpace(); reader.accept(COMPARISON); start = reader.skipSpace()) {
            FormulaExcerpt symbol = reader.since(start);
            if (!parts.isEmpty() && formulas.isFromSpreadsheet()) {
                throw symbol.error("Excel does not read a < b < c as a range. Write AND(a < b, b < c).");
            }
            int right = formulas.sum();
            parts.add(
                    switch (symbol.text()) {
                        case "<=", "≤" -> Condition.atMost(scope, left, right, symbol);
                        case ">=", "≥" -> Condition.atMost(scope, right, left, symbol);
                        case "<" -> Condition.atMost(scope, right, left, symbol).negated();
                        default -> Condition.atMost(scope, left, right, symbol).negated();
                    });
            left = right;
        }
        if (parts.isEmpty()) {
            throw reader.expected(
                    "one of < <= > >=", reader.sees(EQUALITY) ? "A network cannot test for equality." : "");
        }
        return Condition.all(parts);
    }
}
