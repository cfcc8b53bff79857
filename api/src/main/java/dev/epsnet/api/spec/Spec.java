package dev.epsnet.api.spec;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Scope;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable tree of text, numbers, booleans, lists and ordered maps, as in JSON. Each node knows its path from the
 * root, so that a complaint about it names the place.
 */
public final class Spec {
    /** The deepest nesting of lists and maps. */
    public static final int MAX_NESTING = 64;

    /** The map with no entries. */
    public static final Spec EMPTY = of(Map.of());

    private static final int LONGEST_PATH = 200;

    private final Object value;
    private final String path;

    private Spec(Object value, String path) {
        this.value = value;
        this.path = path;
    }

    /** Copies a tree of strings, numbers, booleans, lists, maps and other specs. */
    public static Spec of(Object tree) {
        return new Spec(copy(tree, "", 0), "");
    }

    private static Object copy(@Nullable Object node, String path, int depth) {
        if (depth > MAX_NESTING) {
            throw new OutOfReachException("Values are nested more than " + MAX_NESTING + " deep, which is the limit.");
        }
        if (node instanceof Spec spec) {
            return spec.value;
        }
        if (node instanceof Map<?, ?> map) {
            Map<String, Object> entries = new LinkedHashMap<>();
            map.forEach((key, item) -> entries.put(key.toString(), copy(item, join(path, key), depth + 1)));
            return Collections.unmodifiableMap(entries);
        }
        if (node instanceof List<?> list) {
            return IntStream.range(0, list.size())
                    .mapToObj(i -> copy(list.get(i), item(path, i), depth + 1))
                    .toList();
        }
        if (node instanceof Number number) {
            double real = number.doubleValue();
            if (!Double.isFinite(real)) {
                throw new Spec(real, path).error("must be a finite number");
            }
            return copy(number, real);
        }
        if (node instanceof String || node instanceof Boolean) {
            return node;
        }
        throw new Spec("", path).error("needs a value, not " + node);
    }

    /** The plainest type that is still written as the same decimal, which is what a formula reads. */
    private static Number copy(Number number, double real) {
        Number plain = real == Math.rint(real) && Math.abs(real) <= 0x1p53 ? (Number) (long) real : (Number) real;
        if (number instanceof BigDecimal || number instanceof BigInteger || number instanceof Long) {
            BigDecimal exact = new BigDecimal(number.toString());
            return exact.compareTo(new BigDecimal(plain.toString())) == 0 ? plain : exact;
        }
        return plain;
    }

    private static String join(String path, Object key) {
        return shortened(path.isEmpty() ? key.toString() : path + "." + key);
    }

    private static String item(String path, int index) {
        return shortened(path + "[" + index + "]");
    }

    /** Every node below has its own copy of a path, so a long one would cost the square of a file's size. */
    private static String shortened(String path) {
        return path.length() > LONGEST_PATH ? path.substring(0, LONGEST_PATH) + "..." : path;
    }

    /**
     * The tree as unmodifiable lists and maps of {@code String}, {@code Long}, {@code Double} and {@code Boolean}, and
     * of {@code BigDecimal} for a number with digits that a {@code Double} would lose.
     */
    public Object tree() {
        return value;
    }

    public String path() {
        return path;
    }

    /** The same value, known in messages by another path. */
    public Spec at(String newPath) {
        return new Spec(value, newPath);
    }

    public boolean isMap() {
        return value instanceof Map;
    }

    public boolean isList() {
        return value instanceof List;
    }

    public Map<String, Spec> entries() {
        Map<String, Spec> entries = new LinkedHashMap<>();
        map().forEach((key, item) -> entries.put(key.toString(), new Spec(item, join(path, key))));
        return Collections.unmodifiableMap(entries);
    }

    public Optional<Spec> find(String key) {
        return Optional.ofNullable(map().get(key)).map(item -> new Spec(item, join(path, key)));
    }

    public Spec get(String key) {
        return find(key).orElseThrow(() -> error("needs the key " + Wording.quote(key)));
    }

    /** This map with one entry added or replaced. */
    public Spec with(String key, Object item) {
        Map<Object, Object> entries = new LinkedHashMap<>(map());
        entries.put(key, copy(item, join(path, key), 1));
        return new Spec(Collections.unmodifiableMap(entries), path);
    }

    /** This map with the other's entries added. */
    public Spec withAll(Spec other) {
        Map<Object, Object> entries = new LinkedHashMap<>(map());
        entries.putAll(other.map());
        return new Spec(Collections.unmodifiableMap(entries), path);
    }

    /** This map with only the keys that pass the test. */
    public Spec keeping(Predicate<String> wanted) {
        Map<Object, Object> entries = new LinkedHashMap<>(map());
        entries.keySet().removeIf(key -> !wanted.test(key.toString()));
        return new Spec(Collections.unmodifiableMap(entries), path);
    }

    /** Refuses a map with any other key. */
    public void requireKeysAmong(Collection<String> known) {
        for (String key : entries().keySet()) {
            if (!known.contains(key)) {
                throw new BadInputException(subject() + " has the unknown key " + Wording.quote(key) + ". "
                        + Wording.suggestion(key, known));
            }
        }
    }

    public List<Spec> items() {
        if (!(value instanceof List<?> list)) {
            throw mismatch("a list, in [...]");
        }
        return IntStream.range(0, list.size())
                .mapToObj(i -> new Spec(list.get(i), item(path, i)))
                .toList();
    }

    public String text() {
        if (!(value instanceof String text)) {
            throw mismatch("text, in quotes");
        }
        return text;
    }

    /** The text of a formula, which a bare number also is. */
    public String formula() {
        if (value instanceof Number || value instanceof String) {
            return value.toString();
        }
        throw mismatch("a number or a formula");
    }

    /** A number, or the value of a constant formula. */
    public double number() {
        return value instanceof Number number
                ? number.doubleValue()
                : Scope.constant(path, formula(), Map.of()).value();
    }

    public double positive() {
        double number = number();
        if (number <= 0) {
            throw mismatch("a positive number");
        }
        return number;
    }

    /** Text that must be one of those words. */
    public String oneOf(String... words) {
        if (!List.of(words).contains(value.toString())) {
            throw mismatch("one of " + String.join(", ", words));
        }
        return value.toString();
    }

    public int integer(int least, int most) {
        double number = number();
        if (number != Math.rint(number) || number < least || number > most) {
            throw mismatch("a whole number from " + least + " to " + most);
        }
        return (int) number;
    }

    /** A whole number whose upper end is a limit of ours, so that a larger one is valid but out of reach. */
    public int integerUpToLimit(int least, int limit) {
        if (number() > limit && number() == Math.rint(number())) {
            throw overLimit("is " + Wording.number(number(), 10), limit);
        }
        return integer(least, limit);
    }

    /** A refusal of this node for its size. The finding continues a sentence that starts with the node's path. */
    public OutOfReachException overLimit(String finding, long limit) {
        return new OutOfReachException(subject() + " " + finding + ", and the limit is " + Wording.count(limit) + ".");
    }

    /** An error about this node. The complaint continues a sentence that starts with the node's path. */
    public BadInputException error(String complaint) {
        return new BadInputException(subject() + " " + complaint + ".");
    }

    private String subject() {
        return path.isEmpty() ? "The top level" : Wording.quote(path);
    }

    private Map<?, ?> map() {
        if (!(value instanceof Map<?, ?> map)) {
            throw mismatch("a map of names to values, in {...}");
        }
        return map;
    }

    private BadInputException mismatch(String expected) {
        return error("must be " + expected + ", not " + Wording.quote(value.toString()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Spec spec && value.equals(spec.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }

    @Override
    public String toString() {
        return value.toString();
    }
}
