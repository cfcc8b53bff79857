package dev.epsnet.api.formula;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one formula into its scope, by recursive descent. Each method returns the step that holds its value.
 *
 * <pre>
 * formula = [ "=" ] sum
 * sum     = product { ("+" | "-") product }
 * product = signed { ("*" | "/" | ".*" | "./") signed }
 * signed  = ("+" | "-") signed | operand [ superscript | ("^" | "**" | ".^") signed ]
 * operand = number | name | name "(" [ list ] ")" | "(" sum ")" | "interp" "(" sum "," "[" list "]" "," "[" list "]" ")"
 *         | "root" "(" sum [ "=" sum ] "," name "," sum "," sum ")"
 *         | "if" "(" condition "," sum "," sum ")"
 * list    = sum { "," sum }
 * </pre>
 *
 * Saved models are verified against the steps of their formulas, so the steps of an accepted formula must never change.
 */
final class FormulaParser {
    static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}0-9_]*+");
    private static final Pattern PREFIXED_NAME = Pattern.compile("(?:" + BuiltIns.LIBRARY + ")?" + NAME);
    private static final Pattern NUMBER = Pattern.compile("([0-9]++\\.?+[0-9]*+|\\.[0-9]++)([eE][+-]?[0-9]++)?");
    private static final Pattern SUPERSCRIPT = Pattern.compile("[⁰¹²³⁴-⁹]++");
    private static final Pattern OPERAND = Pattern.compile("\\(|" + NAME + "|" + NUMBER);

    /** What stands before an operand. It matters where Excel or MATLAB would group a power otherwise. */
    private enum Before {
        OTHER,
        MINUS,
        POWER,
        DOTTED_POWER
    }

    private final Scope scope;
    private final BuiltIns builtIns;
    private final FormulaReader reader;
    private final boolean fromSpreadsheet;
    private Map<String, Integer> parameters;
    private int nesting;

    /** {@code parameters} gives the step of each name that only this formula knows. */
    FormulaParser(Scope scope, FormulaReader reader, Map<String, Integer> parameters, int nesting) {
        this.scope = scope;
        this.builtIns = new BuiltIns(scope);
        this.reader = reader;
        this.parameters = parameters;
        this.fromSpreadsheet = reader.accept("=");
        this.nesting = nesting;
    }

    int formula() {
        int value = sum();
        if (!reader.atEnd()) {
            throw afterOperand("an operator");
        }
        return value;
    }

    boolean isFromSpreadsheet() {
        return fromSpreadsheet;
    }

    boolean isUsersName(String name) {
        return parameters.containsKey(name)
                || scope.hasValue(name)
                || scope.functions().containsKey(name);
    }

    /** Reads something that counts as a level of nesting. */
    <T> T nested(Supplier<T> part) {
        descend();
        T value = part.get();
        nesting--;
        return value;
    }

    int sum() {
        int start = reader.skipSpace();
        int value = product();
        for (Operator operator; (operator = accept("", Operator.ADD, Operator.SUBTRACT)) != null; ) {
            value = scope.apply(operator, value, product(), reader.since(start));
        }
        return value;
    }

    private int product() {
        int start = reader.skipSpace();
        int value = signed(Before.OTHER);
        for (Operator operator; (operator = accept(".", Operator.MULTIPLY, Operator.DIVIDE)) != null; ) {
            value = scope.apply(operator, value, signed(Before.OTHER), reader.since(start));
        }
        return value;
    }

    private int signed(Before before) {
        int start = reader.skipSpace();
        descend();
        int value;
        if (reader.accept("-")) {
            int operand = signed(before == Before.OTHER ? Before.MINUS : before);
            value = scope.apply(Operator.NEGATE, operand, operand, reader.since(start));
        } else {
            value = reader.accept("+") ? signed(before) : power(before);
        }
        nesting--;
        return value;
    }

    private void descend() {
        if (nesting++ > Scope.MAX_NESTING) {
            FormulaExcerpt here = reader.since(reader.skipSpace());
            throw new OutOfReachException(here.owner() + ", position " + (here.start() + 1) + ": nested more than "
                    + Scope.MAX_NESTING + " deep, which is the limit.");
        }
    }

    private int power(Before before) {
        int start = reader.skipSpace();
        int base = operand();
        int mark = reader.skipSpace();
        if (reader.accept("⁻") || reader.sees(SUPERSCRIPT)) {
            return builtIns.power(base, superscript(mark), reader.since(start));
        }
        boolean dotted = reader.accept(".^");
        if (!dotted && !reader.accept("^") && !reader.accept("**")) {
            return base;
        }
        if (before == Before.MINUS && fromSpreadsheet) {
            throw reader.since(mark)
                    .error("Excel reads -a^b as (-a)^b, and mathematics as -(a^b). Add the parentheses that you mean.");
        }
        if (before == Before.DOTTED_POWER || (before == Before.POWER && (dotted || fromSpreadsheet))) {
            throw reader.since(mark)
                    .error("Excel and MATLAB read a^b^c as (a^b)^c, and mathematics as a^(b^c)."
                            + " Add the parentheses that you mean.");
        }
        return builtIns.power(base, signed(dotted ? Before.DOTTED_POWER : Before.POWER), reader.since(start));
    }

    /** The exponent whose sign, if it has one, lies between {@code start} and here. */
    private int superscript(int start) {
        int digits = reader.skipSpace();
        if (!reader.accept(SUPERSCRIPT)) {
            throw reader.expected("a raised digit", "");
        }
        FormulaExcerpt place = reader.since(start);
        int size = scope.number(Normalizer.normalize(reader.plainSince(digits), Normalizer.Form.NFKC), place);
        return digits > start ? scope.apply(Operator.NEGATE, size, size, place) : size;
    }

    private int operand() {
        int start = reader.skipSpace();
        if (reader.accept(NUMBER)) {
            return scope.number(reader.plainSince(start), reader.since(start));
        }
        if (reader.accept(PREFIXED_NAME)) {
            FormulaExcerpt name = reader.since(start);
            return reader.accept("(") ? call(name) : value(name);
        }
        if (!reader.accept("(")) {
            throw reader.expected("a number, a name or '('", "");
        }
        int value = sum();
        expect(")");
        return value;
    }

    private int value(FormulaExcerpt name) {
        Integer parameter = parameters.get(name.text());
        if (parameter != null) {
            return parameter;
        }
        return scope.hasValue(name.text()) ? scope.value(name, nesting) : builtIns.constant(name, parameters.keySet());
    }

    /** A call whose name and opening parenthesis have been read. */
    private int call(FormulaExcerpt name) {
        if (parameters.containsKey(name.text()) || scope.hasValue(name.text())) {
            throw name.error(Wording.quote(name.text())
                    + " is a value here, not a function. To multiply, write '*', as in 2*x.");
        }
        if (scope.functions().containsKey(name.text())) {
            return scope.call(name, arguments(), nesting);
        }
        String function = builtIns.functionNamed(name);
        return switch (function) {
            case "interp" -> table(name);
            case "root" -> root(name);
            case "if" -> choice(name);
            default -> {
                List<Integer> arguments = arguments();
                BuiltIns.refuseAmbiguous(name, arguments.size(), fromSpreadsheet);
                yield builtIns.call(function, name, arguments, reader.since(name.start()));
            }
        };
    }

    private List<Integer> arguments() {
        return reader.accept(")") ? List.of() : list(")");
    }

    private int choice(FormulaExcerpt name) {
        Condition condition = new ConditionParser(this, reader, scope).any();
        int then = branch(condition);
        int otherwise = branch(condition.negated());
        expect(")");
        return scope.select(condition, then, otherwise, reader.since(name.start()));
    }

    /** A branch that constants rule out is not read, since with those constants it may have no value. */
    private int branch(Condition condition) {
        if (!reader.accept(",")) {
            throw reader.expected("','", "Write if(CONDITION, THEN, ELSE).");
        }
        if (condition.equals(new Condition.Known(false))) {
            reader.skipArgument();
            return -1;
        }
        return sum();
    }

    private int table(FormulaExcerpt name) {
        int argument = sum();
        List<Integer> knots = column();
        List<Integer> values = column();
        expect(")");
        return builtIns.interpolate(argument, knots, values, reader.since(name.start()));
    }

    private int root(FormulaExcerpt call) {
        String usage = "write root(EXPRESSION, NAME, LOW, HIGH), where NAME is the unknown.";
        String name = reader.afterArgument(NAME).orElseThrow(() -> call.error(usage));
        Scope.requireName("In " + call.owner() + ", ", name);
        Map<String, Integer> outer = parameters;
        int unknown = scope.unknown(name, call);
        parameters = new LinkedHashMap<>(outer);
        parameters.put(name, unknown);
        int expression = scope.solvingFor(name, unknown, this::equation);
        parameters = outer;
        expect(",");
        reader.accept(NAME);
        expect(",");
        List<Integer> ends = list(")");
        if (ends.size() != 2) {
            throw call.error(usage);
        }
        return new RootExtraction(scope, name, unknown, reader.since(call.start()))
                .root(expression, ends.get(0), ends.get(1));
    }

    /** An expression, or the difference between the two sides of an equation. */
    private int equation() {
        int start = reader.skipSpace();
        int left = sum();
        return reader.accept("==") || reader.accept("=")
                ? scope.apply(Operator.SUBTRACT, left, sum(), reader.since(start))
                : left;
    }

    private List<Integer> column() {
        if (!reader.accept(",") || !reader.accept("[")) {
            throw reader.expected("a list in brackets", "Write interp(x, [X1, X2, ...], [Y1, Y2, ...]).");
        }
        return list("]");
    }

    private List<Integer> list(String end) {
        List<Integer> items = new ArrayList<>();
        do {
            items.add(sum());
        } while (reader.accept(","));
        expect(end);
        return items;
    }

    void expect(String symbol) {
        if (!reader.accept(symbol)) {
            throw afterOperand("'" + symbol + "'");
        }
    }

    private BadInputException afterOperand(String expected) {
        if (reader.sees(ConditionParser.COMPARISON)) {
            return reader.expected(expected, "A comparison belongs in if(CONDITION, THEN, ELSE).");
        }
        return reader.expected(expected, reader.sees(OPERAND) ? "To multiply, write '*', as in 2*x." : "");
    }

    /** Whichever of the operators comes next, with or without the prefix. */
    private @Nullable Operator accept(String prefix, Operator... operators) {
        for (Operator operator : operators) {
            if (reader.accept(operator.symbol()) || reader.accept(prefix + operator.symbol())) {
                return operator;
            }
        }
        return null;
    }
}
