package dev.epsnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.epsnet.runtime.internal.io.Json;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Random damage to bytes, formulas, JSON trees and arrays of numbers. */
record InputMutator(SplittableRandom random) {
    private static final List<String> FORMULA_WORDS = List.of(
            ("x y t x1 x3 pi e a loop ( ) (( , + - * / ^ ** . 0 1 2 0.5 1e308 1e-320 1e999 1e-9999999999 0e9999999999 99999999999"
                            + " ^-1 ^0.5 ^1e9 /0 sin( tan( asin( cosh( exp( log( sqrt( abs( min( max(x, \u00e9 \u2212 \u0663 \0 \ud835\udc65"
                            + " = .^ .* np. PI() LOG( ² ⁻ [ ] g( interp( hypot( clip( pow( if( < >= and or not sign( atan2(")
                    .split(" "));

    private static final List<Double> REALS = List.of(
            0.0,
            -0.0,
            1.0,
            -1.0,
            0.5,
            2.0,
            3.0,
            1e-9,
            1e9,
            1e-160,
            1e160,
            1e-300,
            1e300,
            -1e300,
            256.0,
            65_536.0,
            0x1p31,
            0x1p63,
            Double.MIN_VALUE,
            Double.MAX_VALUE,
            -Double.MAX_VALUE);

    private static final List<Double> NON_FINITE =
            List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

    private static final List<Integer> INTEGERS =
            List.of(0, 1, 2, 3, 5, 11, -1, 255, 1 << 16, 1 << 20, 1 << 30, Integer.MAX_VALUE, Integer.MIN_VALUE);

    private static final List<Object> VALUES = List.of(
            "",
            " ",
            "auto",
            "x",
            "box",
            "tube",
            "so3",
            "transformer",
            "statistical",
            "sobolev:0",
            "leaky-relu:1",
            "x".repeat(5_000),
            true,
            List.of(),
            List.of(List.of()),
            List.of(1, 0),
            Map.of(),
            Map.of("", 1),
            Map.of("relative", 0.1));

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    /** Mostly one, so that much of what is damaged still opens. */
    private int blows() {
        return oneIn(3) ? 2 + random.nextInt(4) : 1;
    }

    /** Changes, cuts, repeats and inserts bytes. The words are those that mean something to the reader. */
    byte[] bytes(byte[] original, List<String> words) {
        byte[] bytes = original;
        for (int left = blows(); left > 0; left--) {
            int from = random.nextInt(bytes.length + 1);
            int to = Math.min(bytes.length, from + random.nextInt(oneIn(8) ? 200 : 4));
            byte[] middle = switch (random.nextInt(8)) {
                case 0 -> new byte[0];
                case 1 -> new byte[] {(byte) random.nextInt()};
                case 2 -> repeated(Arrays.copyOfRange(bytes, from, to));
                case 3 -> repeated(oneOf(words).getBytes(UTF_8));
                default -> oneOf(words).getBytes(UTF_8);
            };
            bytes = Bytes.concat(
                    Arrays.copyOf(bytes, from), middle, Arrays.copyOfRange(bytes, to, oneIn(30) ? to : bytes.length));
        }
        return bytes;
    }

    private byte[] repeated(byte[] part) {
        return Bytes.concat(
                Collections.nCopies(oneIn(4) ? random.nextInt(3_000) : 2, part).toArray(byte[][]::new));
    }

    String formula(String original) {
        return new String(bytes(original.getBytes(UTF_8), FORMULA_WORDS), UTF_8);
    }

    /** Valid JSON with other values, or fewer or more of them. Some come from the donor. */
    byte[] json(Object original, Object donor) {
        Object tree = original;
        for (int left = blows(); left > 0; left--) {
            tree = changed(tree, donor);
        }
        return Json.format(tree).getBytes(UTF_8);
    }

    private Object changed(Object node, Object donor) {
        if (node instanceof Map<?, ?> map && !map.isEmpty() && !oneIn(12)) {
            Map<Object, Object> copy = new LinkedHashMap<>(map);
            Object key = oneOf(List.copyOf(copy.keySet()));
            switch (random.nextInt(20)) {
                case 0 -> copy.remove(key);
                case 1 -> copy.put(formula(key.toString()), copy.remove(key));
                case 2 -> copy.putAll(part(donor) instanceof Map<?, ?> other ? other : Map.of());
                default -> copy.put(key, changed(copy.get(key), donor));
            }
            return copy;
        }
        if (node instanceof List<?> list && !list.isEmpty() && !oneIn(6)) {
            List<Object> copy = new ArrayList<>(list);
            int index = random.nextInt(copy.size());
            switch (random.nextInt(6)) {
                case 0 -> copy.remove(index);
                case 1 -> copy.add(copy.get(index));
                default -> copy.set(index, changed(copy.get(index), donor));
            }
            return copy;
        }
        if (oneIn(3)) {
            return oneIn(2) ? oneOf(VALUES) : part(donor);
        }
        return node instanceof String text && !oneIn(4) ? formula(text) : oneOf(REALS);
    }

    private Object part(Object tree) {
        List<?> children = tree instanceof Map<?, ?> map
                ? List.copyOf(map.values())
                : tree instanceof List<?> list ? list : List.of();
        return children.isEmpty() || oneIn(3) ? tree : part(oneOf(children));
    }

    /** Overwrites some of the little-endian ints and reals, which start at multiples of four bytes. */
    byte[] numbers(byte[] original) {
        ByteBuffer buffer = ByteBuffer.wrap(original.clone()).order(ByteOrder.LITTLE_ENDIAN);
        for (int left = blows(); left > 0; left--) {
            // The start and the end hold most of the structure, and the middle mostly weights.
            int places = original.length / Integer.BYTES - 1;
            int depth = random.nextInt(oneIn(2) ? places : Math.min(places, 1 << random.nextInt(4, 10)));
            int at = Integer.BYTES * (oneIn(3) ? places - 1 - depth : depth);
            switch (random.nextInt(6)) {
                case 0 -> buffer.putInt(at, oneOf(INTEGERS));
                case 1, 2 -> buffer.putInt(at, buffer.getInt(at) + random.nextInt(-2, 3));
                case 3 -> buffer.putDouble(at, oneOf(NON_FINITE));
                default -> buffer.putDouble(at, oneOf(REALS));
            }
        }
        return buffer.array();
    }
}
