package dev.epsnet.api.circuit;

import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A constant plus a weighted sum of wires. It is both an operation and the way to write one. */
public final class Affine implements Op {
    private final int[] wires;
    private final double[] weights;
    private final double bias;

    /** Keeps the terms just as given: a weight of zero is still an edge. */
    public Affine(int[] wires, double[] weights, double bias) {
        CircuitGuards.require(wires.length == weights.length, "an affine map needs one weight for each wire");
        CircuitGuards.requireFinite(weights);
        CircuitGuards.requireInRange(Double.isFinite(bias), "a bias must be finite");
        this.wires = wires.clone();
        this.weights = weights.clone();
        this.bias = bias;
    }

    public static Affine constant(double value) {
        return new Affine(new int[0], new double[0], value);
    }

    public static Affine of(int wire) {
        return new Affine(new int[] {wire}, new double[] {1}, 0);
    }

    /** The map with one weight for each of the wires 0, 1, ..., leaving out the zeros. */
    public static Affine dense(double[] weights, double bias) {
        int[] wires =
                IntStream.range(0, weights.length).filter(i -> weights[i] != 0).toArray();
        return new Affine(
                wires, Arrays.stream(wires).mapToDouble(i -> weights[i]).toArray(), bias);
    }

    /** The number of terms. */
    public int size() {
        return wires.length;
    }

    public int wire(int term) {
        return wires[term];
    }

    public double weight(int term) {
        return weights[term];
    }

    /** The total weight of each of that many wires, which must include all that it reads. */
    public double[] denseWeights(int count) {
        double[] dense = new double[count];
        for (int term = 0; term < wires.length; term++) {
            dense[wires[term]] += weights[term];
        }
        return dense;
    }

    public double bias() {
        return bias;
    }

    /** The value, given the value of every wire. */
    public double at(double[] values) {
        double sum = bias;
        for (int term = 0; term < wires.length; term++) {
            sum += weights[term] * values[wires[term]];
        }
        return sum;
    }

    /** An enclosure of the value, given an enclosure of every wire. */
    public Interval over(List<Interval> ranges) {
        Interval sum = Interval.of(bias);
        for (int term = 0; term < wires.length; term++) {
            sum = sum.plus(ranges.get(wires[term]).times(weights[term]));
        }
        return sum;
    }

    /** The sum of each weight's size times the amount for its wire: how far the value moves if each wire does. */
    public double spread(IntToDoubleFunction amounts) {
        double sum = 0;
        for (int term = 0; term < wires.length; term++) {
            sum += weights[term] == 0 ? 0 : Math.abs(weights[term]) * amounts.applyAsDouble(wires[term]);
        }
        return Rounding.inflate(sum);
    }

    public Affine plus(double constant) {
        return new Affine(wires, weights, bias + constant);
    }

    public Affine times(double factor) {
        return new Sum().add(factor, this).toAffine();
    }

    public Affine plus(double factor, Affine other) {
        return new Sum().add(1, this).add(factor, other).toAffine();
    }

    /** This map applied to the values of others: wire i stands for {@code inner.get(i)}. */
    public Affine after(List<Affine> inner) {
        Sum sum = new Sum().add(bias);
        for (int term = 0; term < wires.length; term++) {
            sum.add(weights[term], inner.get(wires[term]));
        }
        return sum.toAffine();
    }

    @Override
    public List<Integer> arguments() {
        return Arrays.stream(wires).boxed().toList();
    }

    @Override
    public int coefficients() {
        return wires.length + 1;
    }

    @Override
    public boolean isWiredLike(Op other) {
        return other instanceof Affine that && Arrays.equals(wires, that.wires);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.affine(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Affine that
                && Arrays.equals(wires, that.wires)
                && Arrays.equals(weights, that.weights)
                && Double.compare(bias, that.bias) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(Arrays.hashCode(wires), Arrays.hashCode(weights), bias);
    }

    @Override
    public String toString() {
        return "Affine" + Arrays.toString(wires) + Arrays.toString(weights) + " + " + bias;
    }

    /** Adds up affine maps, merging the terms of each wire and dropping those that cancel. */
    public static final class Sum {
        private final SortedMap<Integer, Double> terms = new TreeMap<>();
        private double constant;

        /** Starts at zero. */
        public Sum() {}

        public Sum add(double value) {
            constant += value;
            return this;
        }

        public Sum add(double factor, Affine map) {
            for (int term = 0; term < map.wires.length; term++) {
                terms.merge(map.wires[term], factor * map.weights[term], Double::sum);
            }
            return add(factor * map.bias);
        }

        public Affine toAffine() {
            int[] wires = new int[terms.size()];
            double[] weights = new double[terms.size()];
            int count = 0;
            for (Map.Entry<Integer, Double> term : terms.entrySet()) {
                if (term.getValue() != 0) {
                    wires[count] = term.getKey();
                    weights[count++] = term.getValue();
                }
            }
            return new Affine(Arrays.copyOf(wires, count), Arrays.copyOf(weights, count), constant);
        }
    }
}
