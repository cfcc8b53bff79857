package dev.epsnet.runtime.internal.eval;

import com.google.common.primitives.Doubles;
import dev.epsnet.manifolds.cloud.ColumnStatistics;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Cheap upper bounds on each patch's score plus its reach, for groups of neighbours and for each member.
 *
 * <p>A score {@code w·x + b} is {@code |x|² - |x - c|² + b + |c|²} for the centre {@code c = w / 2}. Measuring
 * {@code |x - c|} along only the few inputs on which centres spread most can only raise that, and so can measuring it to
 * a box of centres. The bounds always hold. They are tight where scores stand for distances, as in fitted models.
 */
final class ScoreSieve {
    /** Bounds are raised by this fraction of their terms, which is far more than their rounding. */
    private static final double SLACK = 1e-9;

    private static final int MAX_LEADING_INPUTS = 8;

    /** A vector loop over fewer patches would take hardly less time. */
    static final int GROUP_SIZE = 64;

    private final int[] leading;
    private final SieveGroup[] groups;

    /** For each leading input, the middle of each group's box along it, and half the box's width. */
    private final double[][] middles;

    private final double[][] radii;

    /** For each group, the highest ceiling of its patches. */
    private final double[] ceilings;

    private final double[] longestReaches;

    /**
     * A patch with its weights on the leading inputs.
     *
     * @param ceiling {@code b + |c|²} plus the reach
     */
    private record SieveMember(int patch, double[] weights, double ceiling, double reach) {}

    /** Its patches' bounds are affine maps of the leading inputs, with a row of weights for each. */
    private record SieveGroup(int[] patches, double[][] weights, double[] biases, double[] reaches) {
        static SieveGroup of(List<SieveMember> members) {
            return new SieveGroup(
                    members.stream().mapToInt(SieveMember::patch).toArray(),
                    Matrices.transposed(weightsOf(members)),
                    members.stream()
                            .mapToDouble(member -> member.ceiling - squaredLengthOfCentre(member.weights))
                            .toArray(),
                    members.stream().mapToDouble(SieveMember::reach).toArray());
        }
    }

    ScoreSieve(double[][] weights, double[] biases, double[] reaches) {
        double[] spreads = new ColumnStatistics(weights).deviations();
        this.leading = IntStream.range(0, spreads.length)
                .boxed()
                .sorted(Comparator.comparingDouble(input -> -spreads[input]))
                .limit(MAX_LEADING_INPUTS)
                .mapToInt(Integer::intValue)
                .toArray();
        List<SieveMember> members = new ArrayList<>();
        for (int patch = 0; patch < weights.length; patch++) {
            double rise = squaredLengthOfCentre(weights[patch]) + reaches[patch];
            double[] kept = new double[leading.length];
            keepLeading(weights[patch], kept);
            members.add(new SieveMember(
                    patch, kept, biases[patch] + rise + SLACK * (Math.abs(biases[patch]) + rise), reaches[patch]));
        }
        List<List<SieveMember>> parts = new ArrayList<>();
        divide(members, (members.size() - 1) / GROUP_SIZE + 1, parts);
        this.groups = parts.stream().map(SieveGroup::of).toArray(SieveGroup[]::new);
        this.ceilings = parts.stream()
                .mapToDouble(part ->
                        part.stream().mapToDouble(SieveMember::ceiling).max().orElseThrow())
                .toArray();
        this.longestReaches = Arrays.stream(groups)
                .mapToDouble(group -> Doubles.max(group.reaches))
                .toArray();
        this.middles = new double[leading.length][groups.length];
        this.radii = new double[leading.length][groups.length];
        for (int group = 0; group < groups.length; group++) {
            for (int input = 0; input < leading.length; input++) {
                double low = Doubles.min(groups[group].weights[input]) / 2;
                double high = Doubles.max(groups[group].weights[input]) / 2;
                middles[input][group] = (low + high) / 2;
                radii[input][group] = (high - low) / 2;
            }
        }
    }

    private static double squaredLengthOfCentre(double[] weights) {
        return Vectors.dot(weights, weights) / 4;
    }

    private static double[][] weightsOf(List<SieveMember> members) {
        return members.stream().map(SieveMember::weights).toArray(double[][]::new);
    }

    private void keepLeading(double[] values, double[] kept) {
        for (int input = 0; input < kept.length; input++) {
            kept[input] = values[leading[input]];
        }
    }

    /** Cuts the members into that many parts of equal size, each time across the input along which they spread most. */
    private static void divide(List<SieveMember> members, int count, List<List<SieveMember>> parts) {
        if (count == 1) {
            parts.add(members);
            return;
        }
        double[] spreads = new ColumnStatistics(weightsOf(members)).deviations();
        int widest = Math.max(0, Doubles.indexOf(spreads, Doubles.max(spreads)));
        members.sort(Comparator.comparingDouble(member -> member.weights[widest]));
        int cut = (int) ((long) members.size() * (count / 2) / count);
        divide(members.subList(0, cut), count / 2, parts);
        divide(members.subList(cut, members.size()), count - count / 2, parts);
    }

    /** The bounds at one point after another, for one thread. */
    final class ScoreBounds {
        private final double[] coordinates = new double[leading.length];
        private final double[] ofGroups = new double[groups.length];
        private final double[] ofMembers = new double[GROUP_SIZE];

        /** What every entry of those two lacks. */
        private double groupsShift;

        private double membersShift;

        void moveTo(double[] point) {
            keepLeading(point, coordinates);
            groupsShift = (1 + SLACK) * Vectors.dot(point, point);
            membersShift = groupsShift - Vectors.dot(coordinates, coordinates);
            System.arraycopy(ceilings, 0, ofGroups, 0, ofGroups.length);
            for (int input = 0; input < coordinates.length; input++) {
                lower(ofGroups, coordinates[input], middles[input], radii[input]);
            }
        }

        /** A patch whose score is likely to be nearly the best. */
        int likeliest() {
            SieveGroup group = groups[highestLess(ofGroups, longestReaches)];
            boundMembers(group);
            return group.patches[highestLess(ofMembers, group.reaches)];
        }

        /** Offers each patch whose bound is not under the floor, which each offer may raise. */
        void sift(double floor, IntToDoubleFunction offer) {
            double raised = floor;
            for (int index = 0; (index = next(ofGroups, index, groups.length, raised - groupsShift)) >= 0; index++) {
                raised = sift(groups[index], raised, offer);
            }
        }

        private double sift(SieveGroup group, double floor, IntToDoubleFunction offer) {
            boundMembers(group);
            double raised = floor;
            int size = group.patches.length;
            for (int member = 0; (member = next(ofMembers, member, size, raised - membersShift)) >= 0; member++) {
                raised = offer.applyAsDouble(group.patches[member]);
            }
            return raised;
        }

        private void boundMembers(SieveGroup group) {
            System.arraycopy(group.biases, 0, ofMembers, 0, group.biases.length);
            Matrices.addCombination(
                    ofMembers, coordinates, group.weights, 0, coordinates.length, 0, group.biases.length);
        }
    }

    /** Takes from each bound the square of how far the coordinate lies outside the box. */
    private static void lower(double[] bounds, double coordinate, double[] middles, double[] radii) {
        for (int group = 0; group < bounds.length; group++) {
            double outside = Math.abs(coordinate - middles[group]) - radii[group];
            bounds[group] -= 0.5 * outside * (outside + Math.abs(outside));
        }
    }

    /** The place of the bound that is highest without its reach. */
    private static int highestLess(double[] bounds, double[] reaches) {
        int place = 0;
        double highest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < reaches.length; i++) {
            if (bounds[i] - reaches[i] > highest) {
                highest = bounds[i] - reaches[i];
                place = i;
            }
        }
        return place;
    }

    /** The first place in that stretch whose bound is not under the floor, or -1. A NaN, from an overflow, is not. */
    private static int next(double[] bounds, int from, int to, double floor) {
        for (int i = from; i < to; i++) {
            if (!(bounds[i] < floor)) {
                return i;
            }
        }
        return -1;
    }
}
