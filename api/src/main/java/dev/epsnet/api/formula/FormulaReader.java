package dev.epsnet.api.formula;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in a formula's text that moves on token by token. It reads typeset operators as their plain forms. */
final class FormulaReader {
    private final String owner;
    private final String written;

    /** As long as what was written, so that positions agree. */
    private final String plain;

    private int position;

    FormulaReader(String owner, String written) {
        this.owner = owner;
        this.written = written;
        this.plain = written.replaceAll("[−–]", "-").replaceAll("[·×⋅∗]", "*").replace('÷', '/');
    }

    boolean accept(String symbol) {
        boolean present = plain.startsWith(symbol, skipSpace());
        if (present) {
            position += symbol.length();
        }
        return present;
    }

    boolean accept(Pattern token) {
        Matcher matcher = match(token);
        boolean present = matcher.lookingAt();
        if (present) {
            position = matcher.end();
        }
        return present;
    }

    boolean sees(Pattern token) {
        return match(token).lookingAt();
    }

    /** The token that is the whole of the next argument but one, if it is. The reader stays where it is. */
    Optional<String> afterArgument(Pattern token) {
        int start = position;
        skipArgument();
        boolean follows = accept(",");
        int from = skipSpace();
        Optional<String> found =
                follows && accept(token) ? Optional.of(plainSince(from)).filter(text -> accept(",")) : Optional.empty();
        position = start;
        return found;
    }

    /** The next token if it is of that kind, and otherwise nothing. It stays unread. */
    String peek(Pattern token) {
        Matcher matcher = match(token);
        return matcher.lookingAt() ? matcher.group() : "";
    }

    /** Whether parentheses come next, and after them the token. */
    boolean seesAfterParentheses(Pattern token) {
        int start = skipSpace();
        if (!accept("(")) {
            return false;
        }
        do {
            skipArgument();
        } while (accept(","));
        boolean present = accept(")") && sees(token);
        position = start;
        return present;
    }

    /** Moves to the next comma or closing parenthesis that is not within others. */
    void skipArgument() {
        for (int depth = 0; position < plain.length(); position++) {
            char next = plain.charAt(position);
            if (depth == 0 && (next == ',' || next == ')')) {
                return;
            }
            depth += next == '(' ? 1 : next == ')' ? -1 : 0;
        }
    }

    boolean atEnd() {
        return skipSpace() == plain.length();
    }

    /** Returns where the next token starts. */
    int skipSpace() {
        while (position < plain.length()
                && (Character.isWhitespace(plain.charAt(position)) || Character.isSpaceChar(plain.charAt(position)))) {
            position++;
        }
        return position;
    }

    FormulaExcerpt since(int start) {
        return new FormulaExcerpt(owner, written, start, position);
    }

    String plainSince(int start) {
        return plain.substring(start, position);
    }

    /** The error for a next token that is not the one expected. The hint may be empty. */
    BadInputException expected(String expected, String hint) {
        return since(skipSpace()).error(("expected " + expected + ", but " + found() + ". " + hint).strip());
    }

    private String found() {
        if (atEnd()) {
            return "the formula ends";
        }
        int character = written.codePointAt(position);
        return "found " + Wording.quote(Character.toString(character))
                + (character > '~' ? String.format(Locale.ROOT, " (U+%04X)", character) : "");
    }

    private Matcher match(Pattern token) {
        return token.matcher(plain).region(skipSpace(), plain.length());
    }
}
