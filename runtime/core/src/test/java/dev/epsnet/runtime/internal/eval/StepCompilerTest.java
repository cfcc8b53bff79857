package dev.epsnet.runtime.internal.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.backbones.transformer.ExactKernel;
import dev.epsnet.proof.sawtooth.SawtoothProduct;
import dev.epsnet.proof.sawtooth.SawtoothSquare;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class StepCompilerTest {
    private static final int REGISTERS = 40;
    private static final int LANES = 5;
    private static final int ROW_LENGTH = 300;

    /** Kernels as a plugin may write them, with no method for one point. */
    private static final Backbone.Kernel SINE = (arguments, results, count) ->
            IntStream.range(0, count).forEach(i -> results[i] = StrictMath.sin(arguments[i]));

    private static final Backbone.PairKernel DIFFERENCE = (left, right, results, count) ->
            IntStream.range(0, count).forEach(i -> results[i] = (left[i] - right[i]) / 2);

    @Property(seed = "1", tries = 60)
    void compiledStepsGiveTheBitsThatLoopsDo(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 3 * StepCompiler.MAX_STEPS) int operations) {
        SplittableRandom random = new SplittableRandom(seed);
        List<RegisterStep> steps = new ArrayList<>();
        for (int i = 0; i < operations; i++) {
            steps.addAll(operation(random));
        }
        BitSet results = new BitSet();
        random.ints(10, 0, REGISTERS).forEach(results::set);
        double[] row = random.doubles(ROW_LENGTH, -0.2, 0.2).toArray();
        double[][] looped = Stream.generate(() -> random.doubles(LANES, -1, 1).toArray())
                .limit(REGISTERS)
                .toArray(double[][]::new);
        double[][] compiled = Arrays.stream(looped).map(double[]::clone).toArray(double[][]::new);

        steps.forEach(step -> step.run(looped, row, LANES));
        for (StepCompiler.CompiledSteps part : StepCompiler.compile(steps, results)) {
            IntStream.range(0, LANES).forEach(lane -> part.run(compiled, row, lane));
        }

        results.stream()
                .forEach(result ->
                        assertThat(compiled[result]).doesNotContain(Double.NaN).isEqualTo(looped[result]));
    }

    private static List<RegisterStep> operation(SplittableRandom random) {
        int target = random.nextInt(REGISTERS);
        int[] read = random.ints(random.nextInt(2, 14), 1, REGISTERS)
                .map(offset -> (target + offset) % REGISTERS)
                .toArray();
        return switch (random.nextInt(10)) {
            case 0 -> List.of(new RegisterStep.ClampStep(target, read[0], -0.1, 0.2));
            case 1 -> List.of(new RegisterStep.MaximumStep(target, read[0], read[1]));
            case 2 ->
                List.of(new RegisterStep.SquareStep(
                        target, read[0], pick(random, new SawtoothSquare(1, 3).kernel(), SINE)));
            case 3 ->
                List.of(new RegisterStep.ProductStep(
                        target, read[0], read[1], pick(random, new SawtoothProduct(2).kernel(), DIFFERENCE)));
            case 4 -> List.of(new RegisterStep.ProductStep(target, read[0], read[1], ExactKernel.INSTANCE));
            case 5 -> List.of(new RegisterStep.ReluStep(target, read[0]));
            default -> {
                int[] terms = Arrays.copyOf(read, read.length - 2);
                Affine map = new Affine(
                        terms, random.doubles(terms.length, -0.2, 0.2).toArray(), random.nextDouble(0.3));
                int[] places = random.ints(terms.length + 1L, -ROW_LENGTH, ROW_LENGTH)
                        .map(place -> Math.max(-1, place))
                        .toArray();
                yield new AffineSummation(map, places, target).steps(register -> register);
            }
        };
    }

    private static <T> T pick(SplittableRandom random, T first, T second) {
        return random.nextBoolean() ? first : second;
    }
}
