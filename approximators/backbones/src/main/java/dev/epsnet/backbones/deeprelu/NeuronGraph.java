package dev.epsnet.backbones.deeprelu;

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
import java.util.stream.IntStream;

/**
 * Neurons whose edges may skip layers. It tracks a range for each, and totals the rounding that each step
 * can add, for any layering and any order of summation.
 */
final class NeuronGraph {
    private static final int NO_GROUP = -1;

    /** Folding constants, scaling by a rectifier and offsetting a running sum round this many more times. */
    private static final int EXTRA_ROUNDINGS = 4;

    private final Activation activation;
    private final Precision precision;
    private final boolean plainRelu;
    private final List<GraphNeuron> neurons = new ArrayList<>();
    private final Map<Integer, NestedStack> nested = new HashMap<>();
    private final Map<Integer, VaryingAffine.RectifiedHalf> varyingHalves = new HashMap<>();

    /** For each neuron that holds the positive part of a value, the one after it that holds the negative part. */
    private final Map<Integer, TwinNeuron> twins = new HashMap<>();

    private int openGroup = NO_GROUP;
    private boolean readsDirectly;
    private double pendingRounding;

    NeuronGraph(NeuronType neuronType) {
        this.activation = neuronType.activation();
        this.precision = neuronType.precision();
        this.plainRelu = activation.rectifier(1).equals(Rectifier.PLAIN);
    }

    List<GraphNeuron> neurons() {
        return Collections.unmodifiableList(neurons);
    }

    /** The plan that starts at an entry. Its results are the neurons that follow the entry. */
    NestedStack nestedAt(int entry) {
        return requireNonNull(nested.get(entry));
    }

    Optional<VaryingAffine.RectifiedHalf> varyingAt(int neuron) {
        return Optional.ofNullable(varyingHalves.get(neuron));
    }

    /** Whether the value is exactly zero once its neurons' arguments are all negative or zero. */
    boolean keepsZero(NeuronSum value) {
        return plainRelu && value.sum().bias() == 0;
    }

    /** The rounding added since the last call. */
    double takeRounding() {
        double rounding = Rounding.inflate(pendingRounding);
        pendingRounding = 0;
        return rounding;
    }

    /** Whether its neurons are plain ReLUs in float32, whose rounding is worth bounding closely. */
    boolean isPlainFloat32() {
        return plainRelu && precision == Precision.FLOAT32;
    }

    NeuronSum signedInput(Interval exact) {
        Interval range = precision == Precision.FLOAT32 ? Float32Rounding.rounded(exact) : exact;
        return new NeuronSum(Affine.of(given(GraphNeuron.NeuronRole.SIGNED_INPUT, range, neurons.size(), 0)), range);
    }

    NeuronSum portInput(NeuronPort port) {
        return through(port, given(GraphNeuron.NeuronRole.GIVEN, port.neuronRange(), neurons.size(), 0));
    }

    /** Whether the value has a term that is an input of the whole network. */
    boolean readsInputs(NeuronSum value) {
        return value.sum().arguments().stream()
                .anyMatch(id -> neurons.get(id).role() == GraphNeuron.NeuronRole.SIGNED_INPUT);
    }

    /** The map applied to the values: wire i stands for {@code values.get(i)}. */
    NeuronSum combine(Affine map, List<NeuronSum> values) {
        Affine.Sum sum = new Affine.Sum().add(map.bias());
        Interval range = Interval.of(map.bias());
        double biases = Math.abs(map.bias());
        long terms = 0;
        for (int term = 0; term < map.size(); term++) {
            NeuronSum value = values.get(map.wire(term));
            sum.add(map.weight(term), value.sum());
            range = range.plus(value.range().times(map.weight(term)));
            biases += Math.abs(map.weight(term) * value.sum().bias());
            terms += value.sum().size();
        }
        Affine merged = sum.toAffine();
        // A weight is one product, plus a sum for each time that its neuron recurs.
        long weightRoundings = 1 + Math.min(map.size(), terms - merged.size());
        double inNetwork = Rounding.error(map.size() + 1L, biases)
                + Rounding.error(
                        weightRoundings,
                        map.spread(wire -> magnitude(values.get(wire).sum())));
        // The fast evaluator adds up the values themselves.
        double inEvaluator = Rounding.error(
                map.size() + 1L,
                Math.abs(map.bias())
                        + map.spread(wire -> values.get(wire).range().magnitude()));
        double rounding = Math.max(inNetwork, inEvaluator);
        pendingRounding += rounding;
        return new NeuronSum(merged, range.widen(rounding));
    }

    NeuronSum combine(double weight, NeuronSum value, double bias) {
        return combine(new Affine(new int[] {0}, new double[] {weight}, bias), List.of(value));
    }

    NeuronSum combine(double firstWeight, NeuronSum first, double secondWeight, NeuronSum second, double bias) {
        return combine(
                new Affine(new int[] {0, 1}, new double[] {firstWeight, secondWeight}, bias), List.of(first, second));
    }

    /** The value, known to lie in that range but for {@code gain} times the rounding not yet taken. */
    NeuronSum within(NeuronSum value, Interval range, double gain) {
        return new NeuronSum(
                value.sum(), value.range().intersect(range.widen(gain * Rounding.inflate(pendingRounding))));
    }

    NeuronSum relu(NeuronSum value) {
        if (isPair(value)) {
            int part = value.sum().weight(0) > 0 ? 0 : 1;
            int neuron = value.sum().wire(part);
            // Rounding may leave both parts above zero.
            pendingRounding += value.sum().weight(part)
                    * requireNonNull(twins.get(value.sum().wire(0))).rounding();
            return combine(
                    value.sum().weight(part),
                    new NeuronSum(Affine.of(neuron), neurons.get(neuron).range()),
                    0);
        }
        double bound = value.range().widen(readingError(value.sum())).magnitude();
        Rectifier rectifier = activation.rectifier(bound);
        double rounding = rectifier.error();
        double magnitude = Math.abs(rectifier.constant());
        for (Rectifier.Unit unit : rectifier.units()) {
            double scale = Math.abs(unit.scale());
            double shift = Math.abs(unit.shift());
            rounding += Math.abs(unit.weight()) * summingError(value.sum(), scale * magnitude(value.sum()) + shift);
            magnitude += Math.abs(unit.weight()) * (scale * bound + shift);
        }
        Interval range = value.range().max(Interval.ZERO).widen(rounding);
        return add(GraphNeuron.NeuronRole.RECTIFYING, value, rectifier, range, magnitude, rounding);
    }

    /** The value as its positive part less its negative part. Unlike a lift, this keeps a zero exact. */
    NeuronSum pair(NeuronSum value) {
        double before = pendingRounding;
        NeuronSum positive = relu(value);
        NeuronSum negative =
                relu(new NeuronSum(value.sum().times(-1), value.range().negate()));
        double rounding = Rounding.inflate(pendingRounding - before + Math.ulp(pendingRounding));
        twins.put(positive.sum().wire(0), new TwinNeuron(negative.sum().wire(0), rounding));
        return new NeuronSum(
                positive.sum().plus(-1, negative.sum()), value.range().widen(rounding));
    }

    private boolean isPair(NeuronSum value) {
        Affine sum = value.sum();
        TwinNeuron twin = sum.size() == 2 ? twins.get(sum.wire(0)) : null;
        return twin != null && twin.neuron() == sum.wire(1) && sum.weight(0) == -sum.weight(1) && sum.bias() == 0;
    }

    /** The positive and the negative part. */
    List<NeuronSum> parts(NeuronSum value) {
        return List.of(relu(value), relu(combine(-1, value, 0)));
    }

    /** The value as a product can read it: a multiple of one neuron, or of a pair. */
    NeuronSum factor(NeuronSum value) {
        boolean isSingle = value.sum().size() <= 1 && value.sum().bias() == 0 && !readsInputs(value);
        return isSingle || isPair(value) ? value : pair(value);
    }

    /** A pair whose weights differ from patch to patch. */
    NeuronSum varying(VaryingAffine varying) {
        NeuronSum envelope = varying.envelope(this);
        NeuronSum pair = directly(() -> pair(envelope));
        varyingHalves.put(pair.sum().wire(0), new VaryingAffine.RectifiedHalf(varying, 1));
        varyingHalves.put(pair.sum().wire(1), new VaryingAffine.RectifiedHalf(varying, -1));
        return pair;
    }

    /** One neuron for a value that is not negative, but for rounding. */
    NeuronSum pass(NeuronSum value) {
        double rounding = readingError(value.sum());
        Interval range = value.range().widen(rounding);
        range = range.low() < 0 ? range.hull(range.min(Interval.ZERO).negate()) : range;
        return add(GraphNeuron.NeuronRole.PASSING, value, Rectifier.PLAIN, range, range.magnitude(), rounding);
    }

    /** The same value on one neuron of its own, lifted so that no part of its sum is negative. */
    NeuronSum hold(NeuronSum value) {
        Affine terms = value.sum().plus(-value.sum().bias());
        double deficit = deficit(terms);
        double lift = deficit == 0 ? 0 : deficit + 4 * readingError(terms);
        if (!Double.isFinite(lift)) {
            throw new OutOfReachException("Some values in the network are too large for " + precision.label() + ".");
        }
        NeuronSum lifted = pass(new NeuronSum(
                terms.plus(lift), value.range().plus(-value.sum().bias()).plus(lift)));
        double rounding = Rounding.error(1, Math.abs(value.sum().bias()) + lift);
        pendingRounding += rounding;
        return new NeuronSum(
                lifted.sum().plus(value.sum().bias() - lift),
                value.range().widen(rounding + readingError(terms.plus(lift))));
    }

    /** The value, on one neuron if it is not there already, so that all its readers see the very same value. */
    NeuronSum share(NeuronSum value) {
        boolean settled = value.sum().size() == 0
                || (value.sum().size() == 1
                        && (plainRelu || neurons.get(value.sum().wire(0)).role() != GraphNeuron.NeuronRole.RECTIFYING));
        return settled || isPair(value) ? value : hold(value);
    }

    /** The value on one neuron that a nested plan can read as it is. */
    NeuronSum asPort(NeuronSum value) {
        boolean ready = value.sum().size() == 1
                && neurons.get(value.sum().wire(0)).role() != GraphNeuron.NeuronRole.SIGNED_INPUT
                && neurons.get(value.sum().wire(0)).rectifier().equals(Rectifier.PLAIN);
        return ready ? value : hold(value);
    }

    /** Describes a value that is on one neuron. */
    NeuronPort port(NeuronSum value) {
        return new NeuronPort(
                value.sum().weight(0),
                value.sum().bias(),
                neurons.get(value.sum().wire(0)).range(),
                value.range());
    }

    /** The results of a nested stack of layers on those ports. */
    List<NeuronSum> nest(LayerStack stack, List<NeuronSum> ports) {
        int entry = neurons.size();
        List<Integer> read = ports.stream().map(port -> port.sum().wire(0)).toList();
        Affine.Sum argument = new Affine.Sum();
        read.forEach(neuron -> argument.add(1, Affine.of(neuron)));
        neurons.add(new GraphNeuron(
                GraphNeuron.NeuronRole.ENTRY,
                argument.toAffine(),
                Interval.ALL,
                Rectifier.PLAIN,
                Interval.ZERO,
                0,
                entry,
                0,
                true));
        nested.put(entry, new NestedStack(stack, read));
        int depth = stack.size().depth();
        return stack.results().stream()
                .map(port -> through(port, given(GraphNeuron.NeuronRole.GIVEN, port.neuronRange(), entry, depth - 1)))
                .toList();
    }

    /** A neuron with no activation, for the last layer of the network. */
    NeuronSum output(NeuronSum value) {
        return add(GraphNeuron.NeuronRole.PASSING, value, Rectifier.PLAIN, value.range(), 0, readingError(value.sum()));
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

    /** The rounding in an output neuron as a fraction of its value, if its terms have one sign and none waits in a lifted sum. */
    double relativeRounding(int output, LayerSchedule schedule) {
        Affine sum = neurons.get(output).argument();
        boolean neverCancels = plainRelu
                && precision == Precision.FLOAT64
                && sum.bias() != 0
                && IntStream.range(0, sum.size())
                        .allMatch(term -> Math.signum(sum.weight(term)) == Math.signum(sum.bias())
                                && neurons.get(sum.wire(term)).role() == GraphNeuron.NeuronRole.RECTIFYING
                                && schedule.layer(sum.wire(term)) == schedule.layer(output) - 1);
        double least = Math.abs(sum.bias());
        return neverCancels
                ? Rounding.inflate(
                        (Rounding.error(sum.size() + 2L * EXTRA_ROUNDINGS, least) + sum.size() * Double.MIN_NORMAL)
                                / least)
                : Double.POSITIVE_INFINITY;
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

    private NeuronSum add(
            GraphNeuron.NeuronRole role,
            NeuronSum value,
            Rectifier rectifier,
            Interval range,
            double magnitude,
            double rounding) {
        Affine argument = value.sum();
        int group = openGroup == NO_GROUP ? neurons.size() : openGroup;
        int delay = 0;
        for (int term = 0; term < argument.size(); term++) {
            GraphNeuron source = neurons.get(argument.wire(term));
            delay = source.group() == group ? Math.max(delay, source.delay() + 1) : delay;
        }
        Interval real = plainRelu ? range.max(Interval.ZERO) : range;
        // Other activations let a slightly negative value through, and each copy of it may then differ.
        pendingRounding += real.low() < 0 ? 3 * rounding : rounding;
        neurons.add(new GraphNeuron(
                role,
                argument,
                rectifier.equals(Rectifier.PLAIN) ? value.range().widen(rounding) : Interval.ALL,
                rectifier,
                real,
                plainRelu ? real.magnitude() : magnitude,
                group,
                delay,
                readsDirectly));
        return new NeuronSum(Affine.of(neurons.size() - 1), real);
    }

    private int given(GraphNeuron.NeuronRole role, Interval range, int group, int delay) {
        neurons.add(new GraphNeuron(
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

    private static NeuronSum through(NeuronPort port, int neuron) {
        return new NeuronSum(
                new Affine(new int[] {neuron}, new double[] {port.weight()}, port.bias()), port.valueRange());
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
                    ? precision.error(sum.size() + 3L, magnitude) + Float32Rounding.underflow(sum, neurons)
                    : Float32Rounding.sumError(sum, neurons, mayWait(sum));
        }
        long terms = 0;
        for (int term = 0; term < sum.size(); term++) {
            terms += neurons.get(sum.wire(term)).rectifier().units().size();
        }
        double underflow = precision == Precision.FLOAT32 ? Float32Rounding.underflow(sum, neurons) : 0;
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

    /** A nested stack of layers, and the neurons that are its ports. */
    record NestedStack(LayerStack stack, List<Integer> ports) {}

    private record TwinNeuron(int neuron, double rounding) {}
}
