package dev.epsnet.api.formula;

import dev.epsnet.api.error.BadInputException;

/**
 * A stretch of a formula's text.
 *
 * @param owner what the formula is, such as {@code target f}
 */
record FormulaExcerpt(String owner, String formula, int start, int end) {
    private static final int CONTEXT = 40;

    static FormulaExcerpt whole(String owner, String formula) {
        return new FormulaExcerpt(owner, formula, 0, formula.length());
    }

    String text() {
        return formula.substring(start, end).strip();
    }

    /** An error that shows the formula with this stretch underlined. */
    BadInputException error(String message) {
        int from = Math.max(0, start - CONTEXT);
        int to = Math.min(formula.length(), start + CONTEXT);
        String lead = from > 0 ? "..." : "";
        String line = formula.substring(from, to).replaceAll("\\p{Cntrl}", " ") + (to < formula.length() ? "..." : "");
        String marker = " ".repeat(lead.length() + start - from) + "^".repeat(Math.max(1, Math.min(end, to) - start));
        return new BadInputException(
                owner + ", position " + (start + 1) + ": " + message + "\n    " + lead + line + "\n    " + marker);
    }
}
