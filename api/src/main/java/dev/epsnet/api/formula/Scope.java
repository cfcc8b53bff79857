package dev.epsnet.api.formula;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers formulas that share inputs and definitions into one {@link Program}. */
public final class Scope {
    /** The most characters in one formula. */
    public static final int MAX_LENGTH = 1_000_000;

    /** The most distinct operations in one program. */
    public static final int MAX_STEPS = 200_000;

    /** The deepest nesting of parentheses, signs, powers and definitions. */
    public static final int MAX_NESTING = 200;

    /** The most characters that the bodies of users' functions may come to, each counted once for each distinct call. */
    public static final int MAX_EXPANSION = 5_000_000;

    /** The most uses of {@code root} in one program, with definitions written out. */
    public static final int MAX_ROOTS = 256;

    private static final int LONGEST_EXACT_NUMBER = 100;
    private static final Step NO_INPUT = new Step.Input(-1);
    private static final Pattern ROOT_CALL = Pattern.compile("(?i)\\broot\\s*\\(");

    /** A definition means something else within each {@code root}, since it may mention the unknowns. */
    private record Call(String function, List<Integer> arguments, Map<String, Integer> unknowns) {}

    /** The unknown of a {@code root}, with the step of an outer one that it hides, or -1. */
    private record UnknownIdentity(String name, int hidden) {}

    /** {@code if(condition, then, otherwise)}. */
    record Selection(Condition condition, int then, int otherwise) {}

    private final List<String> inputs;
    private final Map<String, Integer> inputIndex = new LinkedHashMap<>();
    private final Map<String, Interval> constants;
    private final Map<String, String> definitions;
    private final Map<String, Integer> bound = new HashMap<>();
    private final Set<String> beingDefined = new HashSet<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<FormulaExcerpt> sources = new ArrayList<>();
    private final Map<Object, Integer> known = new HashMap<>();
    private final List<Integer> results = new ArrayList<>();
    private final Map<Call, Integer> called = new HashMap<>();
    private final Set<String> readByRoots = new HashSet<>();

    /** The step of the unknown of each {@code root} whose expression is being read. */
    private Map<String, Integer> unknowns = Map.of();

    private final Map<Integer, Selection> selections = new LinkedHashMap<>();
    private @Nullable Map<String, DefinedFunction> functions;
    private int expansion;
    private int roots;
    private boolean hasPlaceholders;

    /**
     * Starts an empty program. A definition is read where it is first used, so it may mention inputs that only some
     * of the scopes sharing it have.
     */
    public Scope(List<String> inputs, Map<String, String> definitions) {
        this(inputs, Map.of(), definitions);
    }

    /** The same, with names for numbers that are known to lie in intervals. Such a name hides an input of that name. */
    public Scope(List<String> inputs, Map<String, Interval> constants, Map<String, String> definitions) {
        this.inputs = List.copyOf(inputs);
        this.constants = new LinkedHashMap<>(constants);
        this.definitions = new LinkedHashMap<>(definitions);
        for (String name : inputs) {
            requireName("", name);
            if (inputIndex.put(name, inputIndex.size()) != null) {
                throw twoMeanings(name);
            }
        }
        for (String name : definitions.keySet()) {
            if (inputIndex.containsKey(name) || constants.containsKey(name)) {
                throw twoMeanings(name);
            }
        }
        valueNames().forEach(name -> requireName("", name));
        functions();
    }

    /** A problem has a constant at each end of each range, so their scopes neither copy the definitions nor check them. */
    private Scope(Map<String, String> definitions) {
        this.inputs = List.of();
        this.constants = Map.of();
        this.definitions = definitions;
    }

    /** The value of a formula without inputs. */
    public static Step.Constant constant(String owner, String formula, Map<String, String> definitions) {
        Scope scope = new Scope(definitions);
        return (Step.Constant) scope.steps.get(scope.parse(owner, formula, Map.of(), 0));
    }

    /** Gives a name to a number that is known only to lie in an interval. */
    public void bind(String name, Interval number) {
        definitions.put(name, name);
        bound.put(name, step(new Step.Constant(number.middle(), number), name, FormulaExcerpt.whole(name, name)));
    }

    /** Adds a result. {@code owner} says in messages what the formula is. */
    public void add(String owner, String formula) {
        results.add(parse(owner, formula, Map.of(), 0));
    }

    /** Reads every definition, since a mistake in one that nothing uses is still a mistake. It adds no step here. */
    public void checkDefinitions() {
        Scope trial = new Scope(inputs, constants, definitions);
        // What a root has read may mention its unknown, and so cannot be read alone. Hence roots go first.
        trial.readByRoots.addAll(readByRoots);
        for (String name : valueNames().stream()
                .sorted(Comparator.comparing(name -> !mentionsRoot(name)))
                .toList()) {
            if (!trial.readByRoots.contains(name)) {
                trial.add("definition " + name, name);
            }
        }
        trial.hasPlaceholders = true;
        for (DefinedFunction function : functions().values()) {
            FormulaExcerpt name = FormulaExcerpt.whole("definition " + function.name(), function.name());
            List<Integer> placeholders = IntStream.range(
                            0, function.parameters().size())
                    .mapToObj(i -> new Step.Input(inputs.size() + i))
                    .map(input -> trial.step(input, input, name))
                    .toList();
            if (!trial.readByRoots.contains(function.name())) {
                trial.call(name, placeholders, 0);
            }
        }
    }

    private boolean mentionsRoot(String name) {
        return ROOT_CALL.matcher(definitions.getOrDefault(name, "")).find();
    }

    /** The formulas added so far, for inputs in those ranges, if any has a condition that depends on the inputs. */
    public Optional<BranchedFormulas> branched(Supplier<List<Interval>> inputRanges) {
        return selections.isEmpty()
                ? Optional.empty()
                : Optional.of(new BranchedFormulas(this, results, inputRanges.get()));
    }

    /**
     * The program whose results are the formulas added so far.
     *
     * @throws BadInputException if they are {@link #branched}
     */
    public Program program() {
        if (!selections.isEmpty()) {
            throw source(selections.keySet().iterator().next())
                    .error("if, sign and atan2 may jump, so they cannot be used here. Try min, max, abs or atan.");
        }
        if (roots > 0) {
            // The steps of a root's expression now belong to its function.
            return part(inputs, List.of(), results);
        }
        return new Program(
                inputs,
                steps,
                sources,
                results.stream().mapToInt(Integer::intValue).toArray());
    }

    /** The program of just what those steps need. Each step of the cut becomes an input. */
    Program part(List<String> names, List<Integer> cut, List<Integer> wanted) {
        Map<Integer, Integer> inputOf = new HashMap<>();
        cut.forEach(step -> inputOf.put(step, inputOf.size()));
        int[] kept = needed(wanted, inputOf.keySet()).stream().toArray();
        IntUnaryOperator renumbered = step -> Arrays.binarySearch(kept, step);
        return new Program(
                names,
                Arrays.stream(kept)
                        .mapToObj(step -> inputOf.containsKey(step)
                                ? new Step.Input(inputOf.get(step))
                                : steps.get(step).reading(renumbered))
                        .toList(),
                Arrays.stream(kept).mapToObj(sources::get).toList(),
                wanted.stream().mapToInt(renumbered::applyAsInt).toArray());
    }

    /** Those steps and all from which they are computed, as far back as the cut. */
    BitSet needed(List<Integer> wanted, Set<Integer> cut) {
        BitSet needed = new BitSet();
        wanted.forEach(needed::set);
        for (int step = needed.length() - 1; step >= 0; step = needed.previousSetBit(step - 1)) {
            if (!cut.contains(step)) {
                steps.get(step).operands().forEach(needed::set);
            }
        }
        return needed;
    }

    /** The step that stands for the unknown of a {@code root}. No finished program has it. */
    int unknown(String name, FormulaExcerpt place) {
        if (++roots > MAX_ROOTS) {
            throw new OutOfReachException(place.owner() + ": written out, the formulas pass the limit of "
                    + Wording.count(MAX_ROOTS) + " roots.");
        }
        return step(NO_INPUT, new UnknownIdentity(name, unknowns.getOrDefault(name, -1)), place);
    }

    /** Reads an expression, in whose definitions the name means that unknown. */
    int solvingFor(String name, int unknown, IntSupplier expression) {
        Map<String, Integer> outer = unknowns;
        unknowns = new HashMap<>(outer);
        unknowns.put(name, unknown);
        int step = expression.getAsInt();
        unknowns = outer;
        return step;
    }

    /** {@code context} starts the message. */
    static void requireName(String context, String name) {
        if (!FormulaParser.NAME.matcher(name).matches()) {
            throw new BadInputException(context + Wording.quote(name)
                    + " cannot be a name: use letters, digits and '_', and do not start with a digit.");
        }
        if (BuiltIns.RESERVED.contains(name)) {
            throw new BadInputException(context + Wording.quote(name) + " cannot be a name: formulas already use it.");
        }
    }

    private static BadInputException twoMeanings(String name) {
        return new BadInputException("The name " + Wording.quote(name) + " is given two meanings. Rename one.");
    }

    private int parse(String owner, String formula, Map<String, Integer> parameters, int nesting) {
        if (formula.length() > MAX_LENGTH) {
            throw new OutOfReachException(owner + " has " + Wording.count(formula.length())
                    + " characters; the limit is " + Wording.count(MAX_LENGTH) + ".");
        }
        return new FormulaParser(this, new FormulaReader(owner, formula), parameters, nesting).formula();
    }

    /** The inputs, the constants, and the definitions that are not functions. */
    List<String> valueNames() {
        return Stream.of(inputs, constants.keySet(), definitions.keySet())
                .flatMap(Collection::stream)
                .distinct()
                .filter(name -> !DefinedFunction.isSignature(name))
                .toList();
    }

    boolean hasValue(String name) {
        return inputIndex.containsKey(name)
                || constants.containsKey(name)
                || definitions.containsKey(name)
                || unknowns.containsKey(name);
    }

    /** The input, constant or definition with that name. */
    int value(FormulaExcerpt place, int nesting) {
        String name = place.text();
        Interval constant = constants.get(name);
        if (constant != null) {
            return step(new Step.Constant(constant.middle(), constant), name, place);
        }
        Integer input = inputIndex.get(name);
        Integer unknown = unknowns.get(name);
        if (unknown != null) {
            if (input != null || (definitions.containsKey(name) && !beingDefined.contains(name))) {
                throw place.error(Wording.quote(name) + " may be the unknown of a root here, or the "
                        + (input != null ? "input" : "definition") + " of that name. Rename the unknown.");
            }
            return unknown;
        }
        if (input != null) {
            return step(new Step.Input(input), name, place);
        }
        Call use = new Call(name, List.of(), unknowns);
        Integer step = bound.containsKey(name) ? bound.get(name) : called.get(use);
        if (step == null) {
            step = define(place, Objects.requireNonNull(definitions.get(name)), Map.of(), nesting);
            called.put(use, step);
        }
        return step;
    }

    /** The user's functions, by name. */
    Map<String, DefinedFunction> functions() {
        if (functions == null) {
            Map<String, DefinedFunction> found = new LinkedHashMap<>();
            definitions.forEach((key, body) -> {
                if (DefinedFunction.isSignature(key)) {
                    DefinedFunction function = DefinedFunction.of(key, body);
                    if (found.put(function.name(), function) != null || hasValue(function.name())) {
                        throw twoMeanings(function.name());
                    }
                }
            });
            functions = found;
        }
        return functions;
    }

    /** The value of the user's function with that name. Its body is read once for each list of arguments. */
    int call(FormulaExcerpt name, List<Integer> arguments, int nesting) {
        DefinedFunction function = Objects.requireNonNull(functions().get(name.text()));
        int count = function.parameters().size();
        if (arguments.size() != count) {
            throw name.error(function.name() + " takes " + Wording.count(count, "argument", "arguments") + ", not "
                    + arguments.size() + ".");
        }
        Call call = new Call(function.name(), arguments, unknowns);
        Integer step = called.get(call);
        if (step == null) {
            expansion += function.body().length();
            if (expansion > MAX_EXPANSION) {
                throw new OutOfReachException(name.owner() + ": written out, the calls of functions pass the limit of "
                        + Wording.count(MAX_EXPANSION) + " characters.");
            }
            Map<String, Integer> parameters = new LinkedHashMap<>();
            IntStream.range(0, count)
                    .forEach(i -> parameters.put(function.parameters().get(i), arguments.get(i)));
            step = define(name, function.body(), parameters, nesting);
            called.put(call, step);
        }
        return step;
    }

    private int define(FormulaExcerpt use, String body, Map<String, Integer> parameters, int nesting) {
        String name = use.text();
        if (!beingDefined.add(name)) {
            throw use.error(Wording.quote(name) + " is defined in terms of itself.");
        }
        if (!unknowns.isEmpty()) {
            readByRoots.add(name);
        }
        int step = parse("definition " + name, body, parameters, nesting);
        beingDefined.remove(name);
        return step;
    }

    /** Whether functions are being checked with no call, so that their parameters may yet be constants. */
    boolean hasPlaceholders() {
        return hasPlaceholders;
    }

    List<String> inputs() {
        return inputs;
    }

    int size() {
        return steps.size();
    }

    FormulaExcerpt source(int step) {
        return sources.get(step);
    }

    int select(Condition condition, int then, int otherwise, FormulaExcerpt place) {
        if (condition instanceof Condition.Known known) {
            return known.holds() ? then : otherwise;
        }
        if (!unknowns.isEmpty()
                && needed(
                                Stream.concat(condition.steps(), Stream.of(then, otherwise))
                                        .toList(),
                                Set.of())
                        .stream()
                        .anyMatch(step -> steps.get(step).equals(NO_INPUT) && !selections.containsKey(step))) {
            throw place.error("if, sign and atan2 may jump, so they cannot hold the unknown of a root.");
        }
        Selection selection = new Selection(condition, then, otherwise);
        int step = standIn(selection, place);
        selections.put(step, selection);
        return step;
    }

    Optional<Selection> selection(int step) {
        return Optional.ofNullable(selections.get(step));
    }

    /** A step for a value that no kind of step computes. It is no constant, and must not reach a program. */
    int standIn(Object identity, FormulaExcerpt place) {
        return step(NO_INPUT, identity, place);
    }

    Step get(int step) {
        return steps.get(step);
    }

    boolean isIdentifiedAs(int step, Object identity) {
        return known.getOrDefault(identity, -1) == step;
    }

    /** The number with those decimal digits. */
    int number(String literal, FormulaExcerpt place) {
        double value = Double.parseDouble(literal);
        if (value >= Double.MAX_VALUE) {
            throw place.error("this number is too large.");
        }
        return step(new Step.Constant(value, enclose(literal, value)), literal, place);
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
