package dev.epsnet.proof;

import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.proof.bounds.UnprovedException;
import dev.epsnet.proof.hatgrid.BoxHatGrid;
import dev.epsnet.proof.hatgrid.HatGrid;
import dev.epsnet.proof.norm.ParameterJets;
import dev.epsnet.proof.taylormodel.IntervalJet;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What holds for every row of a grid's patches. Each array but the first has one bound for each output.
 *
 * @param largest the size of each entry of a row
 * @param sizes the total size of a polynomial's coefficients
 * @param inMonomials the same, with each coefficient counted once for each product in its monomial
 * @param coefficientErrors the total distance of the coefficients from Taylor's; zero for code, which has none
 */
record GridRowBounds(double[] largest, double[] sizes, double[] inMonomials, double[] coefficientErrors) {
    private static final int ROWS_PER_JOB = 1024;

    static GridRowBounds of(BoxHatGrid grid, Family family, Workers workers) {
        List<Integer> jobs = IntStream.range(0, (family.size() - 1) / ROWS_PER_JOB + 1)
                .boxed()
                .toList();
        return workers
                .map(
                        jobs,
                        job -> IntStream.range(job * ROWS_PER_JOB, Math.min(family.size(), (job + 1) * ROWS_PER_JOB))
                                .mapToObj(patch -> of(grid, grid.grid().nodes().node(patch), family.row(patch)))
                                .reduce(GridRowBounds::and)
                                .orElseThrow())
                .stream()
                .reduce(GridRowBounds::and)
                .orElseThrow();
    }

    private static GridRowBounds of(BoxHatGrid box, int[] node, double[] row) {
        HatGrid grid = box.grid();
        if (IntStream.range(0, node.length).anyMatch(axis -> row[axis] != -node[axis])) {
            throw new UnprovedException("a patch is not at its node");
        }
        TaylorSpace space = ParameterJets.space(node.length, grid.degree());
        List<IntervalJet> taylor =
                box.function().target() instanceof Target.Formulas ? box.polynomials(node) : List.of();
        GridRowBounds bounds = new GridRowBounds(
                Arrays.stream(row).map(Math::abs).toArray(),
                new double[grid.outputs()],
                new double[grid.outputs()],
                new double[grid.outputs()]);
        for (int output = 0; output < grid.outputs(); output++) {
            double size = grid.size(row, output);
            double shares = 0;
            for (int monomial = 0; monomial < grid.terms(); monomial++) {
                double share = grid.share(row, output, monomial);
                shares = Rounding.sumUp(shares, Math.abs(share));
                bounds.inMonomials[output] += Math.max(0, space.degree(monomial) - 1) * Math.abs(share * size);
                if (!taylor.isEmpty()) {
                    double error = taylor.get(output)
                            .term(monomial)
                            .minus(Interval.of(share).times(size))
                            .magnitude();
                    bounds.coefficientErrors[output] = Rounding.sumUp(bounds.coefficientErrors[output], error);
                }
            }
            if (!(shares <= 1)) {
                throw new UnprovedException("a polynomial may leave the range of its product");
            }
            bounds.sizes[output] = Math.abs(size);
        }
        return bounds;
    }

    private GridRowBounds and(GridRowBounds other) {
        return new GridRowBounds(
                max(largest, other.largest),
                max(sizes, other.sizes),
                max(inMonomials, other.inMonomials),
                max(coefficientErrors, other.coefficientErrors));
    }

    private static double[] max(double[] first, double[] second) {
        return IntStream.range(0, first.length)
                .mapToDouble(i -> Math.max(first[i], second[i]))
                .toArray();
    }
}
