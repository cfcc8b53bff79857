package dev.epsnet.api;

import dev.epsnet.api.domain.Target;
import dev.epsnet.api.spec.Spec;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What to build: a target on a manifold, a tolerance, and any choices of method. It is immutable; each method that
 * sets something returns a changed copy. Formulas and names are checked when it is built.
 */
public final class Problem {
    /** The name of a lone target. */
    public static final String LONE_OUTPUT = "f";

    private static final List<String> KEYS = List.of(
            "manifold",
            "target",
            "epsilon",
            "define",
            "construction",
            "backbone",
            "activation",
            "class",
            "options",
            "description",
            "units");

    private final Spec spec;
    private final Target.@Nullable BlackBox code;

    private Problem(Spec spec, Target.@Nullable BlackBox code) {
        this.spec = spec;
        this.code = code;
    }

    /** Starts a problem on the manifold that the spec describes. */
    public static Problem on(Spec manifold) {
        return from(Spec.EMPTY.with("manifold", manifold));
    }

    /** The problem with the contents of a problem file. */
    public static Problem from(Spec spec) {
        spec.requireKeysAmong(KEYS);
        return new Problem(spec, null);
    }

    /** Sets the only output. */
    public Problem target(String formula) {
        return new Problem(spec.with("target", formula), null);
    }

    /** Adds a named output. */
    public Problem target(String name, String formula) {
        Spec named = spec.find("target")
                .map(given -> given.isMap() ? given : Spec.EMPTY.with(LONE_OUTPUT, given))
                .orElse(Spec.EMPTY);
        return new Problem(spec.with("target", named.with(name, formula)), null);
    }

    /** Sets the only output to code that takes the network's inputs. It is called by one thread at a time. */
    public Problem target(ToDoubleFunction<double[]> function) {
        return targets(List.of(LONE_OUTPUT), inputs -> new double[] {function.applyAsDouble(inputs)});
    }

    /** Sets all outputs to code that takes the network's inputs. It is called by one thread at a time. */
    public Problem targets(List<String> names, UnaryOperator<double[]> function) {
        return new Problem(spec.keeping(key -> !key.equals("target")), new Target.BlackBox(names, function));
    }

    /** Sets the absolute error allowed in every output. */
    public Problem epsilon(double epsilon) {
        return epsilon(Tolerance.absolute(epsilon));
    }

    /** Sets the error allowed in every output. */
    public Problem epsilon(Tolerance tolerance) {
        return with("epsilon", tolerance.tree());
    }

    /** Sets the error allowed in one output. The others keep theirs. */
    public Problem epsilon(String output, Tolerance tolerance) {
        Spec each = spec.find("epsilon").orElse(Spec.EMPTY);
        if (!isPerOutput(each)) {
            Spec shared = each;
            each = Spec.EMPTY;
            for (String name : outputs()) {
                each = each.with(name, shared);
            }
        }
        return with("epsilon", each.with(output, tolerance.tree()));
    }

    /**
     * Names a formula, for use in targets, ranges, coordinates and other definitions. A name with parameters, such as
     * {@code area(w, h)}, defines a function.
     */
    public Problem define(String name, String formula) {
        return with("define", spec.find("define").orElse(Spec.EMPTY).with(name, formula));
    }

    public Problem construction(String name) {
        return with("construction", name);
    }

    public Problem backbone(String name) {
        return with("backbone", name);
    }

    /** Chooses the activation, with its first option after a colon if wanted: {@code leaky-relu:0.1}. */
    public Problem activation(String name) {
        return with("activation", name);
    }

    public Problem functionClass(String name) {
        return with("class", name);
    }

    /** Sets an option that one of the chosen extensions declares. */
    public Problem option(String name, Object value) {
        return with("options", options().with(name, value));
    }

    public Problem description(String text) {
        return with("description", text);
    }

    private Problem with(String key, Object value) {
        return new Problem(spec.with(key, value), code);
    }

    /** The problem as a problem file holds it. A target that is code is left out. */
    public Spec spec() {
        return spec;
    }

    /** The target, if it is code. */
    public Optional<Target.BlackBox> code() {
        return Optional.ofNullable(code);
    }

    /** The target's formulas by output name. */
    public Map<String, String> formulas() {
        Spec target = spec.get("target");
        return target.isMap() ? formulasOf(target) : Map.of(LONE_OUTPUT, target.formula());
    }

    public Map<String, String> definitions() {
        return formulasOf(spec.find("define").orElse(Spec.EMPTY));
    }

    private static Map<String, String> formulasOf(Spec named) {
        Map<String, String> formulas = new LinkedHashMap<>();
        named.entries().forEach((name, formula) -> formulas.put(name, formula.formula()));
        return Collections.unmodifiableMap(formulas);
    }

    public Spec options() {
        return spec.find("options").orElse(Spec.EMPTY);
    }

    public List<String> outputs() {
        return code != null ? code.outputs() : List.copyOf(formulas().keySet());
    }

    /** The tolerance of each output. */
    public List<Tolerance> tolerances() {
        Spec epsilon = spec.get("epsilon");
        if (!isPerOutput(epsilon)) {
            return Collections.nCopies(outputs().size(), Tolerance.from(epsilon));
        }
        epsilon.requireKeysAmong(outputs());
        return outputs().stream().map(name -> Tolerance.from(epsilon.get(name))).toList();
    }

    private boolean isPerOutput(Spec epsilon) {
        return epsilon.isMap()
                && (epsilon.find("relative").isEmpty() || outputs().contains("relative"));
    }
}
