package dev.epsnet.api.formula;

import static dev.epsnet.api.formula.Operator.ABS;
import static dev.epsnet.api.formula.Operator.ADD;
import static dev.epsnet.api.formula.Operator.ATAN;
import static dev.epsnet.api.formula.Operator.DIVIDE;
import static dev.epsnet.api.formula.Operator.EXP;
import static dev.epsnet.api.formula.Operator.LOG;
import static dev.epsnet.api.formula.Operator.MAX;
import static dev.epsnet.api.formula.Operator.MIN;
import static dev.epsnet.api.formula.Operator.MULTIPLY;
import static dev.epsnet.api.formula.Operator.NEGATE;
import static dev.epsnet.api.formula.Operator.POWER;
import static dev.epsnet.api.formula.Operator.SQRT;
import static dev.epsnet.api.formula.Operator.SUBTRACT;

import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The constants and functions that every formula may use: how they are spelled, and the steps that they stand for. */
final class BuiltIns {
    /** What Python writes before a name. */
    static final Pattern LIBRARY = Pattern.compile("(?i:np|numpy|math)\\.");

    /** No user's name may be one of these. The list never grows: a user's name hides any other built-in one. */
    static final Set<String> RESERVED =
            Set.of("pi sin cos tan asin acos atan sinh cosh tanh exp log log10 sqrt abs min max".split(" "));

    /** {@link Math#E} is the double just below the number. */
    private static final Step.Constant E = new Step.Constant(Math.E, new Interval(Math.E, Math.nextUp(Math.E)));

    /** The functions that are written in terms of operators. */
    private static final List<String> ABBREVIATIONS =
            List.of("pow", "clip", "hypot", "log2", "interp", "if", "sign", "atan2", "root");

    private static final Map<String, String> SYNONYMS = Map.of(
            "ln",
            "log",
            "where",
            "if",
            "sgn",
            "sign",
            "power",
            "pow",
            "fabs",
            "abs",
            "absolute",
            "abs",
            "minimum",
            "min",
            "maximum",
            "max",
            "π",
            "pi");

    /** Functions whose names are a letter apart are different mathematics, so no hint comes from likeness. */
    private static final Map<String, String> HINTS = Map.of(
            "sine", "Did you mean 'sin'?",
            "cosine", "Did you mean 'cos'?",
            "tangent", "Did you mean 'tan'?",
            "sec", "Write 1/cos(x).",
            "csc", "Write 1/sin(x).",
            "cot", "Write cos(x)/sin(x).",
            "exp2", "Write 2^x.",
            "square", "Write x^2.");

    private final Scope scope;

    BuiltIns(Scope scope) {
        this.scope = scope;
    }

    /** The spelling that this class goes by. */
    private static String standard(String written) {
        String name = LIBRARY.matcher(written).replaceFirst("").toLowerCase(Locale.ROOT);
        return SYNONYMS.getOrDefault(name, name.replaceFirst("^arc", "a"));
    }

    private static boolean isFunction(String name) {
        return Operator.functions().containsKey(name) || ABBREVIATIONS.contains(name);
    }

    /** The constant with a name that the user has not taken. */
    int constant(FormulaExcerpt place, Collection<String> parameters) {
        String written = place.text();
        String name = standard(written);
        // Beside the user's own 'e', an 'E' is more likely a slip than Euler's number.
        boolean isSlip = !written.equals(name)
                && written.equalsIgnoreCase(name)
                && (scope.hasValue(name) || parameters.contains(name));
        if (name.equals("pi") && !written.equals("Π")) {
            return pi(place);
        }
        if (name.equals("e") && !isSlip) {
            return scope.step(E, E, place);
        }
        List<String> names = new ArrayList<>(parameters);
        names.addAll(scope.valueNames());
        throw place.error("unknown name " + Wording.quote(written) + ". "
                + (isFunction(name) || scope.functions().containsKey(written)
                        ? "It is a function: write " + written + "(...)."
                        : Wording.suggestion(written, names)));
    }

    private int pi(FormulaExcerpt place) {
        return scope.step(new Step.Constant(Math.PI, Interval.PI), "pi", place);
    }

    /** The standard name of the function that is called there. */
    String functionNamed(FormulaExcerpt place) {
        String name = standard(place.text());
        if (isFunction(name) || name.equals("pi")) {
            return name;
        }
        Set<String> known = new TreeSet<>(Operator.functions().keySet());
        known.addAll(ABBREVIATIONS);
        Set<String> own = scope.functions().keySet();
        throw place.error("unknown function " + Wording.quote(place.text()) + ". "
                + HINTS.getOrDefault(
                        name,
                        (own.isEmpty() ? "" : "You have defined " + Wording.list(own) + ". ") + "Built in are: "
                                + String.join(" ", known) + "."));
    }

    /** Refuses a spelling that means something else where it may have been copied from. */
    static void refuseAmbiguous(FormulaExcerpt name, int arguments, boolean fromSpreadsheet) {
        String written = name.text();
        if (arguments == 1 && (written.equals("LOG") || (fromSpreadsheet && written.equalsIgnoreCase("log")))) {
            throw name.error("Excel's LOG has base 10, and most others have base e. Write log10 or ln.");
        }
        if (written.equals("ATAN2") || (fromSpreadsheet && written.equalsIgnoreCase("atan2"))) {
            throw name.error("Excel's ATAN2 takes x first, and most others take y first. Write arctan2(y, x).");
        }
        if (written.matches("(np|numpy)\\.(min|max)")) {
            throw name.error("the second argument of " + written + " is an axis. To compare numbers, write "
                    + standard(written) + "(a, b).");
        }
    }

    /** The value of the function with that standard name. */
    int call(String function, FormulaExcerpt name, List<Integer> arguments, FormulaExcerpt whole) {
        int count = arguments.size();
        switch (function) {
            case "pi" -> require(count == 0, "no arguments", name, count);
            case "pow", "atan2" -> require(count == 2, "two arguments", name, count);
            case "clip" -> require(count == 3, "three arguments", name, count);
            case "min", "max", "hypot" -> require(count >= 2, "two or more arguments", name, count);
            case "log" -> require(count == 1 || count == 2, "one argument, or that and a base", name, count);
            default -> require(count == 1, "one argument", name, count);
        }
        return switch (function) {
            case "pi" -> pi(whole);
            case "pow" -> power(arguments.get(0), arguments.get(1), whole);
            case "clip" -> clip(arguments.get(0), arguments.get(1), arguments.get(2), whole);
            case "min" -> balanced(MIN, arguments, whole);
            case "max" -> balanced(MAX, arguments, whole);
            case "sign" -> sign(arguments.get(0), whole);
            case "atan2" -> angle(arguments.get(0), arguments.get(1), whole);
            case "hypot" -> hypot(arguments, whole);
            case "log2" -> logarithm(arguments.get(0), scope.number("2", whole), whole);
            default ->
                count == 2
                        ? logarithm(arguments.get(0), arguments.get(1), whole)
                        : unary(Objects.requireNonNull(Operator.functions().get(function)), arguments.get(0), whole);
        };
    }

    private static void require(boolean fits, String wanted, FormulaExcerpt name, int count) {
        if (!fits) {
            throw name.error(name.text() + " takes " + wanted + ", not " + count + ".");
        }
    }

    int power(int base, int exponent, FormulaExcerpt place) {
        return scope.isIdentifiedAs(base, E) ? unary(EXP, exponent, place) : scope.apply(POWER, base, exponent, place);
    }

    private int logarithm(int argument, int base, FormulaExcerpt place) {
        return scope.apply(DIVIDE, unary(LOG, argument, place), unary(LOG, base, place), place);
    }

    private int hypot(List<Integer> sides, FormulaExcerpt place) {
        int two = scope.number("2", place);
        List<Integer> squares =
                sides.stream().map(side -> scope.apply(POWER, side, two, place)).toList();
        return unary(SQRT, balanced(ADD, squares, place), place);
    }

    private int sign(int argument, FormulaExcerpt place) {
        int zero = scope.number("0", place);
        int one = scope.number("1", place);
        int negative =
                scope.select(Condition.atMost(scope, zero, argument, place), zero, unary(NEGATE, one, place), place);
        return scope.select(Condition.atMost(scope, argument, zero, place), negative, one, place);
    }

    /** The angle of (x, |y|), by a half-angle formula whose divisor is zero only at the origin, with the sign of y. */
    private int angle(int y, int x, FormulaExcerpt place) {
        int two = scope.number("2", place);
        int divisor = scope.apply(ADD, hypot(List.of(x, y), place), unary(ABS, y, place), place);
        int fromAxis = scope.apply(MULTIPLY, two, unary(ATAN, scope.apply(DIVIDE, x, divisor, place), place), place);
        int size = scope.apply(SUBTRACT, scope.apply(DIVIDE, pi(place), two, place), fromAxis, place);
        Condition isAbove = Condition.atMost(scope, scope.number("0", place), y, place);
        return scope.select(isAbove, size, unary(NEGATE, size, place), place);
    }

    private int clip(int argument, int low, int high, FormulaExcerpt place) {
        if (scope.get(low) instanceof Step.Constant a
                && scope.get(high) instanceof Step.Constant b
                && a.enclosure().low() > b.enclosure().high()) {
            throw place.error("clip(x, LOW, HIGH) has its low end above its high end.");
        }
        return scope.apply(MIN, scope.apply(MAX, argument, low, place), high, place);
    }

    /** The broken line as its first value plus, at each knot, one ReLU times the change of slope there. */
    int interpolate(int argument, List<Integer> knots, List<Integer> values, FormulaExcerpt place) {
        if (knots.size() != values.size() || knots.size() < 2) {
            throw place.error("interp needs two lists of the same length, at least 2, but they have " + knots.size()
                    + " and " + values.size() + " entries.");
        }
        requireIncreasing(knots, place);
        int zero = scope.number("0", place);
        List<Integer> terms = new ArrayList<>(List.of(values.get(0)));
        int before = zero;
        for (int i = 0; i < knots.size(); i++) {
            int after = i + 1 == knots.size()
                    ? zero
                    : scope.apply(DIVIDE, rise(values, i, place), rise(knots, i, place), place);
            int hinge = scope.apply(MAX, scope.apply(SUBTRACT, argument, knots.get(i), place), zero, place);
            terms.add(scope.apply(MULTIPLY, scope.apply(SUBTRACT, after, before, place), hinge, place));
            before = after;
        }
        return balanced(ADD, terms, place);
    }

    private int rise(List<Integer> list, int from, FormulaExcerpt place) {
        return scope.apply(SUBTRACT, list.get(from + 1), list.get(from), place);
    }

    private void requireIncreasing(List<Integer> knots, FormulaExcerpt place) {
        double previous = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < knots.size(); i++) {
            String entry = "entry " + (i + 1) + " of interp's first list";
            if (scope.get(knots.get(i)) instanceof Step.Constant knot) {
                if (knot.enclosure().low() <= previous) {
                    throw place.error(entry + ", " + Wording.number(knot.value())
                            + ", is not above the one before it. The list must increase.");
                }
                previous = knot.enclosure().high();
            } else if (!scope.hasPlaceholders()) {
                throw place.error(entry + " is not a constant.");
            }
        }
    }

    private int unary(Operator operator, int argument, FormulaExcerpt place) {
        return scope.apply(operator, argument, argument, place);
    }

    /** A long sum, min or max as a shallow tree. */
    private int balanced(Operator operator, List<Integer> arguments, FormulaExcerpt place) {
        int half = arguments.size() / 2;
        return half == 0
                ? arguments.get(0)
                : scope.apply(
                        operator,
                        balanced(operator, arguments.subList(0, half), place),
                        balanced(operator, arguments.subList(half, arguments.size()), place),
                        place);
    }
}
