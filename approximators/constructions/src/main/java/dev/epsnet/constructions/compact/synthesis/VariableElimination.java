package dev.epsnet.constructions.compact.synthesis;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.error.Interruption;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Separates one variable from the rest by Gaussian elimination with complete pivoting. It finds about as few products
 * as a singular value decomposition, with half the coefficients, since each factor is zero at all earlier pivots.
 */
final class VariableElimination {
    private VariableElimination() {}

    /** A series in the one variable, whose largest coefficient is 1, and a series in the rest. */
    record SeparatedFactors(ChebyshevSeries left, ChebyshevSeries right) {}

    /** Products whose sum differs from the series by less than the threshold in each coefficient. */
    static List<SeparatedFactors> of(ChebyshevSeries series, int axis, double threshold) {
        Map<Long, Integer> columnOf = new LinkedHashMap<>();
        for (int i = 0; i < series.size(); i++) {
            columnOf.putIfAbsent(PackedDegrees.without(series.term(i), axis), columnOf.size());
        }
        long[] columns = columnOf.keySet().stream().mapToLong(Long::longValue).toArray();
        double[][] matrix = new double[series.degree(axis) + 1][columns.length];
        for (int i = 0; i < series.size(); i++) {
            int column = requireNonNull(columnOf.get(PackedDegrees.without(series.term(i), axis)));
            matrix[PackedDegrees.along(series.term(i), axis)][column] = series.coefficient(i);
        }
        List<SeparatedFactors> factors = new ArrayList<>();
        while (columns.length > 0 && factors.size() < 2 * matrix.length) {
            Interruption.check();
            double[] pivotRow = Collections.max(
                    Arrays.asList(matrix), Comparator.comparingDouble(row -> Math.abs(row[largest(row)])));
            int pivotColumn = largest(pivotRow);
            if (Math.abs(pivotRow[pivotColumn]) < threshold) {
                break;
            }
            factors.add(eliminate(matrix, pivotRow.clone(), pivotColumn, axis, columns, threshold));
        }
        return factors;
    }

    /** A product for each degree along the axis, with nothing eliminated and so no coefficient filled in. */
    static List<SeparatedFactors> byDegree(ChebyshevSeries series, int axis) {
        Map<Long, ChebyshevSeries.SeriesSum> rows = new TreeMap<>();
        for (int i = 0; i < series.size(); i++) {
            long rest = PackedDegrees.without(series.term(i), axis);
            rows.computeIfAbsent(series.term(i) - rest, key -> new ChebyshevSeries.SeriesSum())
                    .add(rest, series.coefficient(i));
        }
        return rows.entrySet().stream()
                .map(row -> new SeparatedFactors(
                        ChebyshevSeries.of(row.getKey(), 1), row.getValue().toSeries()))
                .toList();
    }

    private static SeparatedFactors eliminate(
            double[][] matrix, double[] pivotRow, int pivotColumn, int axis, long[] columns, double threshold) {
        ChebyshevSeries.SeriesSum right = new ChebyshevSeries.SeriesSum();
        for (int column = 0; column < columns.length; column++) {
            if (Math.abs(pivotRow[column]) >= threshold) {
                right.add(columns[column], pivotRow[column]);
            } else {
                pivotRow[column] = 0;
            }
        }
        ChebyshevSeries.SeriesSum left = new ChebyshevSeries.SeriesSum();
        for (int degree = 0; degree < matrix.length; degree++) {
            if (Math.abs(matrix[degree][pivotColumn]) >= threshold) {
                double multiple = matrix[degree][pivotColumn] / pivotRow[pivotColumn];
                left.add(PackedDegrees.of(axis, degree), multiple);
                Vectors.addTo(matrix[degree], -multiple, pivotRow);
            }
        }
        return new SeparatedFactors(left.toSeries(), right.toSeries());
    }

    private static int largest(double[] row) {
        int largest = 0;
        for (int i = 1; i < row.length; i++) {
            largest = Math.abs(row[i]) > Math.abs(row[largest]) ? i : largest;
        }
        return largest;
    }
}
