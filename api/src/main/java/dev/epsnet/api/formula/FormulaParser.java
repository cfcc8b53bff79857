package dev.epsnet.api.formula;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one formula into its scope, by recursive descent. Each method returns the step that holds its value.
 *
 * <pre>
 * sum     = product { ("+" | "-") product }
 * product = signed { ("*" | "/") signed }
 * signed  = ("+" | "-") signed | operand [ ("^" | "**") signed ]
 * operand = number | name | name "(" sum { "," sum } ")" | "(" sum ")"
 * </pre>
 */
final class FormulaParser {
    static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}0-9_]*+");
    private static final Pattern NUMBER = Pattern.compile("([0-9]++\\.?+[0-9]*+|\\.[0-9]++)([eE][+-]?[0-9]++)?");
    private static final int LONGEST_EXACT_NUMBER = 100;
    private static final Map<String, String> OTHER_SPELLINGS =
            Map.of("ln", "log", "arcsin", "asin", "arccos", "acos", "arctan", "atan", "fabs", "abs");

    private final Scope scope;
    private final String owner;
    private final String text;
    private int nesting;
    private int position;

    FormulaParser(Scope scope, String owner, String text, int nesting) {
        this.scope = scope;
        this.owner = owner;
        this.text = text;
        this.nesting = nesting;
    }

    int formula() {
        int value = sum();
        if (skipSpace() < text.length()) {
            throw afterOperand("an operator");
        }
        return value;
    }

    private int sum() {
        int start = skipSpace();
        int value = product();
        for (Operator operator; (operator = accept(Operator.ADD, Operator.SUBTRACT)) != null; ) {
            value = scope.apply(operator, value, product(), since(start));
        }
        return value;
    }

    private int product() {
        int start = skipSpace();
        int value = signed();
        for (Operator operator; (operator = accept(Operator.MULTIPLY, Operator.DIVIDE)) != null; ) {
            value = scope.apply(operator, value, signed(), since(start));
        }
        return value;
    }

    private int signed() {
        int start = skipSpace();
        if (nesting++ > Scope.MAX_NESTING) {
            throw new OutOfReachException(owner + ", position " + (start + 1) + ": nested more than "
                    + Scope.MAX_NESTING + " deep, which is the limit.");
        }
        int value;
        if (accept("-")) {
            int operand = signed();
            value = scope.apply(Operator.NEGATE, operand, operand, since(start));
        } else if (accept("+")) {
            value = signed();
        } else {
            value = operand();
            if (accept("^") || accept("**")) {
                value = scope.apply(Operator.POWER, value, signed(), since(start));
            }
        }
        nesting--;
        return value;
    }

    private int operand() {
        int start = skipSpace();
        if (accept(NUMBER)) {
            return number(since(start));
        }
        if (accept(NAME)) {
            FormulaExcerpt name = since(start);
            return accept("(") ? call(name) : scope.name(name, nesting);
        }
        if (!accept("(")) {
            throw here().error("expected a number, a name or '(', but " + found() + ".");
        }
        int value = sum();
        close();
        return value;
    }

    private int number(FormulaExcerpt digits) {
        String literal = digits.text();
        double value = Double.parseDouble(literal);
        if (value >= Double.MAX_VALUE) {
            throw digits.error("this number is too large.");
        }
        return scope.step(new Step.Constant(value, enclose(literal, value)), literal, digits);
    }

    private static Interval enclose(String literal, double value) {
        if (value == 0 && literal.matches("[0.]+([eE].*)?")) {
            return Interval.ZERO;
        }
        if (value == 0 || literal.length() > LONGEST_EXACT_NUMBER) {
            return new Interval(Math.nextDown(value), Math.nextUp(value));
        }
        int side = new BigDecimal(literal).compareTo(new BigDecimal(value));
        return new Interval(side < 0 ? Math.nextDown(value) : value, side > 0 ? Math.nextUp(value) : value);
    }

    private int call(FormulaExcerpt name) {
        Operator function = Operator.functions().get(name.text());
        if (function == null) {
            throw name.error("unknown function " + Wording.quote(name.text()) + ". "
                    + Wording.suggestion(
                            OTHER_SPELLINGS.getOrDefault(name.text(), name.text()),
                            Operator.functions().keySet()));
        }
        List<Integer> arguments = new ArrayList<>();
        do {
            arguments.add(sum());
        } while (accept(","));
        close();
        if (function.isUnary() != (arguments.size() == 1)) {
            throw name.error(name.text() + " takes " + (function.isUnary() ? "one argument" : "two or more arguments")
                    + ", not " + arguments.size() + ".");
        }
        FormulaExcerpt whole = since(name.start());
        int only = arguments.get(0);
        return function.isUnary() ? scope.apply(function, only, only, whole) : balanced(function, arguments, whole);
    }

    /** A long min or max as a shallow tree. */
    private int balanced(Operator function, List<Integer> arguments, FormulaExcerpt whole) {
        int half = arguments.size() / 2;
        return half == 0
                ? arguments.get(0)
                : scope.apply(
                        function,
                        balanced(function, arguments.subList(0, half), whole),
                        balanced(function, arguments.subList(half, arguments.size()), whole),
                        whole);
    }

    private void close() {
        if (!accept(")")) {
            throw afterOperand("')'");
        }
    }

    private BadInputException afterOperand(String expected) {
        boolean operandFollows = text.startsWith("(", position)
                || match(NAME).lookingAt()
                || match(NUMBER).lookingAt();
        String hint = operandFollows ? " To multiply, write '*', as in 2*x." : "";
        return here().error("expected " + expected + ", but " + found() + "." + hint);
    }

    private String found() {
        if (position == text.length()) {
            return "the formula ends";
        }
        int character = text.codePointAt(position);
        return "found " + Wording.quote(Character.toString(character))
                + (character > '~' ? String.format(Locale.ROOT, " (U+%04X)", character) : "");
    }

    private @Nullable Operator accept(Operator first, Operator second) {
        if (accept(first.symbol())) {
            return first;
        }
        return accept(second.symbol()) ? second : null;
    }

    private boolean accept(String symbol) {
        boolean present = text.startsWith(symbol, skipSpace());
        if (present) {
            position += symbol.length();
        }
        return present;
    }

    private boolean accept(Pattern token) {
        Matcher matcher = match(token);
        boolean present = matcher.lookingAt();
        if (present) {
            position = matcher.end();
        }
        return present;
    }

    private Matcher match(Pattern token) {
        return token.matcher(text).region(position, text.length());
    }

    private int skipSpace() {
        while (position < text.length()
                && (Character.isWhitespace(text.charAt(position)) || Character.isSpaceChar(text.charAt(position)))) {
            position++;
        }
        return position;
    }

    private FormulaExcerpt since(int start) {
        return new FormulaExcerpt(owner, text, start, position);
    }

    private FormulaExcerpt here() {
        return since(position);
    }
}
