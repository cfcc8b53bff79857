package dev.epsnet.approximators.deeprelu;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Rectifier;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.number.Rounding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Neurons whose edges may skip layers. It tracks a range for each, and keeps a ledger of the rounding that each step
 * can add, for any layering and any order of summation.
 */
final class Graph {
    private static final int NO_GROUP = -1;

    /** Folding constants, scaling by a rectifier and offsetting a running sum round this many more times. */
    private static final int EXTRA_ROUNDINGS = 4;

    private final Activation activation;
    private final Precision precision;
    private final boolean plainRelu;
    private final List<Neuron> neurons = new ArrayList<>();
    private final Map<Integer, Nested> nested = new HashMap<>();
    private final Map<Integer, Varying.Half> varyingHalves = new HashMap<>();

    /** For each neuron that holds the positive part of a value, the one after it that holds the negative part. */
    private final Map<Integer, Twin> twins = new HashMap<>();

    private int openGroup = NO_GROUP;
    private boolean readsDirectly;
    private double ledger;

    Graph(Material material) {
        this.activation = material.activation();
        this.precision = material.precision();
        this.plainRelu = activation.rectifier(1).equals(Rectifier.PLAIN);
    }

    List<Neuron> neurons() {
        return Collections.unmodifiableList(neurons);
    }

    /** The plan that starts at an entry. Its results are the neurons that follow the entry. */
    Nested nestedAt(int entry) {
        return requireNonNull(nested.get(entry));
    }

    Optional<Varying.Half> varyingAt(int neuron) {
        return Optional.ofNullable(varyingHalves.get(neuron));
    }

    /** Whether the form is exactly zero once its neurons' arguments are all negative or zero. */
    boolean keepsZero(Form form) {
        return plainRelu && form.sum().bias() == 0;
    }

    /** The rounding added since the last call. */
    double takeRounding() {
        double rounding = Rounding.inflate(ledger);
        ledger = 0;
        return rounding;
    }

    /** Whether its neurons are plain ReLUs in float32, whose rounding is worth bounding closely. */
    boolean isPlainFloat32() {
        return plainRelu && precision == Precision.FLOAT32;
    }

    Form signedInput(Interval exact) {
        Interval range = precision == Precision.FLOAT32 ? Float32.rounded(exact) : exact;
        return new Form(Affine.of(given(Neuron.Role.SIGNED_INPUT, range, neurons.size(), 0)), range);
    }

    Form portInput(Port port) {
        return through(port, given(Neuron.Role.GIVEN, port.neuronRange(), neurons.size(), 0));
    }

    /** Whether the form has a term that is an input of the whole network. */
    boolean readsInputs(Form form) {
        return form.sum().arguments().stream().anyMatch(id -> neurons.get(id).role() == Neuron.Role.SIGNED_INPUT);
    }

    /** The map applied to the forms: wire i stands for {@code forms.get(i)}. */
    Form combine(Affine map, List<Form> forms) {
        Affine.Sum sum = new Affine.Sum().add(map.bias());
        Interval range = Interval.of(map.bias());
        double biases = Math.abs(map.bias());
        long terms = 0;
        for (int term = 0; term < map.size(); term++) {
            Form form = forms.get(map.wire(term));
            sum.add(map.weight(term), form.sum());
            range = range.plus(form.range().times(map.weight(term)));
            biases += Math.abs(map.weight(term) * form.sum().bias());
            terms += form.sum().size();
        }
        Affine merged = sum.toAffine();
        // A weight is one product, plus a sum for each time that its neuron recurs.
        long weightRoundings = 1 + Math.min(map.size(), terms - merged.size());
        double inNetwork = Rounding.error(map.size() + 1L, biases)
                + Rounding.error(
                        weightRoundings,
                        map.spread(wire -> magnitude(forms.get(wire).sum())));
        // The fast evaluator adds up the values themselves.
        double inEvaluator = Rounding.error(
                map.size() + 1L,
                Math.abs(map.bias())
                        + map.spread(wire -> forms.get(wire).range().magnitude()));
        double rounding = Math.max(inNetwork, inEvaluator);
        ledger += rounding;
        return new Form(merged, range.widen(rounding));
    }

    Form combine(double weight, Form form, double bias) {
        return combine(new Affine(new int[] {0}, new double[] {weight}, bias), List.of(form));
    }

    Form combine(double firstWeight, Form first, double secondWeight, Form second, double bias) {
        return combine(
                new Affine(new int[] {0, 1}, new double[] {firstWeight, secondWeight}, bias), List.of(first, second));
    }

    /** The form, known to lie in that range but for {@code gain} times the rounding now in the ledger. */
    Form within(Form form, Interval range, double gain) {
        return new Form(form.sum(), form.range().intersect(range.widen(gain * Rounding.inflate(ledger))));
    }

    Form relu(Form form) {
        if (isPair(form)) {
            int part = form.sum().weight(0) > 0 ? 0 : 1;
            int neuron = form.sum().wire(part);
            // Rounding may leave both parts above zero.
            ledger += form.sum().weight(part)
                    * requireNonNull(twins.get(form.sum().wire(0))).rounding();
            return combine(
                    form.sum().weight(part),
                    new Form(Affine.of(neuron), neurons.get(neuron).range()),
                    0);
        }
        double bound = form.range().widen(readingError(form.sum())).magnitude();
        Rectifier rectifier = activation.rectifier(bound);
        double rounding = rectifier.error();
        double magnitude = Math.abs(rectifier.constant());
        for (Rectifier.Unit unit : rectifier.units()) {
            double scale = Math.abs(unit.scale());
            double shift = Math.abs(unit.shift());
            rounding += Math.abs(unit.weight()) * summingError(form.sum(), scale * magnitude(form.sum()) + shift);
            magnitude += Math.abs(unit.weight()) * (scale * bound + shift);
        }
        Interval range = form.range().max(Interval.ZERO).widen(rounding);
        return add(Neuron.Role.RECTIFYING, form, rectifier, range, magnitude, rounding);
    }

    /** The value as its positive part less its negative part. Unlike a lift, this keeps a zero exact. */
    Form pair(Form form) {
        double before = ledger;
        Form positive = relu(form);
        Form negative = relu(new Form(form.sum().times(-1), form.range().negate()));
        double rounding = Rounding.inflate(ledger - before + Math.ulp(ledger));
        twins.put(positive.sum().wire(0), new Twin(negative.sum().wire(0), rounding));
        return new Form(positive.sum().plus(-1, negative.sum()), form.range().widen(rounding));
    }

    private boolean isPair(Form form) {
        Affine sum = form.sum();
        Twin twin = sum.size() == 2 ? twins.get(sum.wire(0)) : null;
        return twin != null && twin.neuron() == sum.wire(1) && sum.weight(0) == -sum.weight(1) && sum.bias() == 0;
    }

    /** The positive and the negative part. */
    List<Form> parts(Form form) {
        return List.of(relu(form), relu(combine(-1, form, 0)));
    }

    /** The form as a product can read it: a multiple of one neuron, or of a pair. */
    Form factor(Form form) {
        boolean isSingle = form.sum().size() <= 1 && form.sum().bias() == 0 && !readsInputs(form);
        return isSingle || isPair(form) ? form : pair(form);
    }

    /** A pair whose weights differ from patch to patch. */
    Form varying(Varying varying) {
        Form envelope = varying.envelope(this);
        Form pair = directly(() -> pair(envelope));
        varyingHalves.put(pair.sum().wire(0), new Varying.Half(varying, 1));
        varyingHalves.put(pair.sum().wire(1), new Varying.Half(varying, -1));
        return pair;
    }

    /** One neuron for a form that is not negative, but for rounding. */
    Form pass(Form form) {
        double rounding = readingError(form.sum());
        Interval range = form.range().widen(rounding);
        range = range.low() < 0 ? range.hull(range.min(Interval.ZERO).negate()) : range;
        return add(Neuron.Role.PASSING, form, Rectifier.PLAIN, range, range.magnitude(), rounding);
    }

    /** The same value on one neuron of its own, lifted so that no part of its sum is negative. */
    Form hold(Form form) {
        Affine terms = form.sum().plus(-form.sum().bias());
        double deficit = deficit(terms);
        double lift = deficit == 0 ? 0 : deficit + 4 * readingError(terms);
        if (!Double.isFinite(lift)) {
            throw new OutOfReachException("Some values in the network are too large for " + precision.label() + ".");
        }
        Form lifted = pass(
                new Form(terms.plus(lift), form.range().plus(-form.sum().bias()).plus(lift)));
        double rounding = Rounding.error(1, Math.abs(form.sum().bias()) + lift);
        ledger += rounding;
        return new Form(
                lifted.sum().plus(form.sum().bias() - lift),
                form.range().widen(rounding + readingError(terms.plus(lift))));
    }

    /** The form, on one neuron if it is not there already, so that all its readers see the very same value. */
    Form share(Form form) {
        boolean settled = form.sum().size() == 0
                || (form.sum().size() == 1
                        && (plainRelu || neurons.get(form.sum().wire(0)).role() != Neuron.Role.RECTIFYING));
        return settled || isPair(form) ? form : hold(form);
    }

    /** The form on one neuron that a nested plan can read as it is. */
    Form asPort(Form form) {
        boolean ready = form.sum().size() == 1
                && neurons.get(form.sum().wire(0)).role() != Neuron.Role.SIGNED_INPUT
                && neurons.get(form.sum().wire(0)).rectifier().equals(Rectifier.PLAIN);
        return ready ? form : hold(form);
    }

    /** Describes a form that is on one neuron. */
    Port port(Form form) {
        return new Port(
                form.sum().weight(0),
                form.sum().bias(),
                neurons.get(form.sum().wire(0)).range(),
                form.range());
    }

    /** The results of a nested unit on those ports. */
    List<Form> nest(Unit unit, List<Form> ports) {
        int entry = neurons.size();
        List<Integer> read = ports.stream().map(port -> port.sum().wire(0)).toList();
        Affine.Sum argument = new Affine.Sum();
        read.forEach(neuron -> argument.add(1, Affine.of(neuron)));
        neurons.add(new Neuron(
                Neuron.Role.ENTRY,
                argument.toAffine(),
                Interval.ALL,
                Rectifier.PLAIN,
                Interval.ZERO,
                0,
                entry,
                0,
                true));
        nested.put(entry, new Nested(unit, read));
        int depth = unit.size().depth();
        return unit.results().stream()
                .map(port -> through(port, given(Neuron.Role.GIVEN, port.neuronRange(), entry, depth - 1)))
                .toList();
    }

    /** A neuron with no activation, for the last layer of the network. */
    Form output(Form form) {
        return add(Neuron.Role.PASSING, form, Rectifier.PLAIN, form.range(), 0, readingError(form.sum()));
    }

    /** Runs a gadget whose neurons must follow each other at once, with no idle layers between. */
    <T> T together(Supplier<T> gadget) {
        openGroup = neurons.size();
        T result = gadget.get();
        openGroup = NO_GROUP;
        return result;
    }

    /** Runs a gadget whose neurons must read their terms one by one, and not from a running sum. */
    <T> T directly(Supplier<T> gadget) {
        readsDirectly = true;
        T result = gadget.get();
        readsDirectly = false;
        return result;
    }

    /** The rounding in a sum of that many values, none negative, that is at most {@code total}. */
    double additionError(long terms, double total) {
        return precision.error(terms + EXTRA_ROUNDINGS, total);
    }

    /** The most by which any part of the sum's terms can fall below zero. */
    double deficit(Affine sum) {
        double deficit = 0;
        for (int term = 0; term < sum.size(); term++) {
            deficit += Math.max(
                    0,
                    -neurons.get(sum.wire(term)).range().times(sum.weight(term)).low());
        }
        return Rounding.inflate(deficit);
    }

    private Form add(
            Neuron.Role role, Form form, Rectifier rectifier, Interval range, double magnitude, double rounding) {
        Affine argument = form.sum();
        int group = openGroup == NO_GROUP ? neurons.size() : openGroup;
        int delay = 0;
        for (int term = 0; term < argument.size(); term++) {
            Neuron source = neurons.get(argument.wire(term));
            delay = source.group() == group ? Math.max(delay, source.delay() + 1) : delay;
        }
        Interval real = plainRelu ? range.max(Interval.ZERO) : range;
        // Other activations let a slightly negative value through, and each copy of it may then differ.
        ledger += real.low() < 0 ? 3 * rounding : rounding;
        neurons.add(new Neuron(
                role,
                argument,
                rectifier.equals(Rectifier.PLAIN) ? form.range().widen(rounding) : Interval.ALL,
                rectifier,
                real,
                plainRelu ? real.magnitude() : magnitude,
                group,
                delay,
                readsDirectly));
        return new Form(Affine.of(neurons.size() - 1), real);
    }

    private int given(Neuron.Role role, Interval range, int group, int delay) {
        neurons.add(new Neuron(
                role,
                Affine.constant(0),
                Interval.ALL,
                Rectifier.PLAIN,
                range,
                range.magnitude(),
                group,
                delay,
                false));
        return neurons.size() - 1;
    }

    private static Form through(Port port, int neuron) {
        return new Form(new Affine(new int[] {neuron}, new double[] {port.weight()}, port.bias()), port.valueRange());
    }

    private double magnitude(Affine sum) {
        return Math.abs(sum.bias()) + sum.spread(neuron -> neurons.get(neuron).magnitude());
    }

    private double readingError(Affine sum) {
        return summingError(sum, magnitude(sum));
    }

    /** A running sum is lifted by at most the magnitude, so no partial result exceeds twice that. */
    private double summingError(Affine sum, double magnitude) {
        if (isPlainFloat32()) {
            // A neuron that reads directly may stand for those of many patches, of whose weights only the sizes are
            // known.
            return readsDirectly
                    ? precision.error(sum.size() + 3L, magnitude) + Float32.underflow(sum, neurons)
                    : Float32.sumError(sum, neurons, mayWait(sum));
        }
        long terms = 0;
        for (int term = 0; term < sum.size(); term++) {
            terms += neurons.get(sum.wire(term)).rectifier().units().size();
        }
        double underflow = precision == Precision.FLOAT32 ? Float32.underflow(sum, neurons) : 0;
        return terms == 0 && plainRelu
                ? 0
                : precision.error(terms + (plainRelu ? 1L : 2L) * EXTRA_ROUNDINGS, 2 * magnitude) + underflow;
    }

    /** Whether a neuron with that sum could begin as a running sum. It cannot if it reads only the layer before. */
    private boolean mayWait(Affine sum) {
        return sum.arguments().stream()
                .map(neurons::get)
                .anyMatch(source -> source.group() != openGroup
                        || source.delay() != neurons.get(sum.wire(0)).delay());
    }

    /** A nested unit, and the neurons that are its ports. */
    record Nested(Unit unit, List<Integer> ports) {}

    private record Twin(int neuron, double rounding) {}
}
