package dev.epsnet.api.formula;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers formulas that share inputs and definitions into one {@link Program}. */
public final class Scope {
    /** The most characters in one formula. */
    public static final int MAX_LENGTH = 1_000_000;

    /** The most distinct operations in one program. */
    public static final int MAX_STEPS = 200_000;

    /** The deepest nesting of parentheses, signs, powers and definitions. */
    public static final int MAX_NESTING = 200;

    private final List<String> inputs;
    private final Map<String, Integer> inputIndex = new LinkedHashMap<>();
    private final Map<String, String> definitions;
    private final Map<String, Integer> defined = new HashMap<>();
    private final Set<String> beingDefined = new HashSet<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<FormulaExcerpt> sources = new ArrayList<>();
    private final Map<Object, Integer> known = new HashMap<>();
    private final List<Integer> results = new ArrayList<>();

    /**
     * Starts an empty program. A definition is read where it is first used, so it may mention inputs that only some
     * of the scopes sharing it have.
     */
    public Scope(List<String> inputs, Map<String, String> definitions) {
        this.inputs = List.copyOf(inputs);
        this.definitions = new LinkedHashMap<>(definitions);
        for (String name : inputs) {
            requireName(name);
            if (inputIndex.put(name, inputIndex.size()) != null || definitions.containsKey(name)) {
                throw new BadInputException("The name " + Wording.quote(name) + " is given two meanings. Rename one.");
            }
        }
        definitions.keySet().forEach(Scope::requireName);
    }

    /** A problem has a constant at each end of each range, so their scopes neither copy the definitions nor check them. */
    private Scope(Map<String, String> definitions) {
        this.inputs = List.of();
        this.definitions = definitions;
    }

    /** The value of a formula without inputs. */
    public static Step.Constant constant(String owner, String formula, Map<String, String> definitions) {
        Scope scope = new Scope(definitions);
        return (Step.Constant) scope.steps.get(scope.parse(owner, formula, 0));
    }

    /** Gives a name to a number that is known only to lie in an interval. */
    public void bind(String name, Interval number) {
        definitions.put(name, name);
        defined.put(
                name,
                step(
                        new Step.Constant(number.middle(), number),
                        name,
                        new FormulaExcerpt(name, name, 0, name.length())));
    }

    /** Adds a result. {@code owner} says in messages what the formula is. */
    public void add(String owner, String formula) {
        results.add(parse(owner, formula, 0));
    }

    /** The program whose results are the formulas added so far. */
    public Program program() {
        return new Program(
                inputs,
                steps,
                sources,
                results.stream().mapToInt(Integer::intValue).toArray());
    }

    private static void requireName(String name) {
        if (!FormulaParser.NAME.matcher(name).matches()) {
            throw new BadInputException(Wording.quote(name)
                    + " cannot be a name: use letters, digits and '_', and do not start with a digit.");
        }
        if (name.equals("pi") || Operator.functions().containsKey(name)) {
            throw new BadInputException(Wording.quote(name) + " cannot be a name: formulas already use it.");
        }
    }

    private int parse(String owner, String formula, int nesting) {
        if (formula.length() > MAX_LENGTH) {
            throw new OutOfReachException(owner + " has " + Wording.count(formula.length())
                    + " characters; the limit is " + Wording.count(MAX_LENGTH) + ".");
        }
        return new FormulaParser(this, owner, formula, nesting).formula();
    }

    int name(FormulaExcerpt place, int nesting) {
        String name = place.text();
        Integer input = inputIndex.get(name);
        if (input != null) {
            return step(new Step.Input(input), name, place);
        }
        if (name.equals("pi")) {
            return step(new Step.Constant(Math.PI, Interval.PI), name, place);
        }
        String definition = definitions.get(name);
        if (definition == null) {
            throw place.error("unknown name " + Wording.quote(name) + ". " + hint(name));
        }
        Integer step = defined.get(name);
        if (step == null) {
            if (!beingDefined.add(name)) {
                throw place.error(Wording.quote(name) + " is defined in terms of itself.");
            }
            step = parse("definition " + name, definition, nesting);
            defined.put(name, step);
        }
        return step;
    }

    private String hint(String unknown) {
        if (Operator.functions().containsKey(unknown)) {
            return "It is a function: write " + unknown + "(...).";
        }
        if (unknown.equals("e")) {
            return "For e^x, write exp(x).";
        }
        List<String> names = new ArrayList<>(inputs);
        names.addAll(definitions.keySet());
        names.add("pi");
        return Wording.suggestion(unknown, names);
    }

    int apply(Operator operator, int left, int right, FormulaExcerpt place) {
        Step.Apply apply = new Step.Apply(operator, left, right);
        if (steps.get(left) instanceof Step.Constant a && steps.get(right) instanceof Step.Constant b) {
            Interval enclosure = operator.apply(a.enclosure(), b.enclosure());
            if (!enclosure.isBounded()) {
                throw place.error(Wording.quote(place.text()) + " has no finite value.");
            }
            double value = operator.apply(a.value(), b.value());
            return step(
                    new Step.Constant(enclosure.contains(value) ? value : enclosure.middle(), enclosure), apply, place);
        }
        return step(apply, apply, place);
    }

    /** Steps of one identity are shared. Constants go by how they were written, since close ones look alike. */
    int step(Step step, Object identity, FormulaExcerpt place) {
        Integer earlier = known.putIfAbsent(identity, steps.size());
        if (earlier != null) {
            return earlier;
        }
        if (steps.size() == MAX_STEPS) {
            throw new OutOfReachException(
                    place.owner() + " passes the limit of " + Wording.count(MAX_STEPS) + " distinct operations.");
        }
        steps.add(step);
        sources.add(place);
        return steps.size() - 1;
    }
}
