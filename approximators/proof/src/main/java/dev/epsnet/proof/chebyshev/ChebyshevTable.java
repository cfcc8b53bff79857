package dev.epsnet.proof.chebyshev;

import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Points of the cube [-1, 1]^d, with each Chebyshev polynomial tabulated along them. It is for one thread. */
public final class ChebyshevTable {
    private final int size;

    /** By axis and then degree, grown as needed. */
    private final List<List<double[]>> tables = new ArrayList<>();

    public ChebyshevTable(List<double[]> points) {
        this.size = points.size();
        double[] ones = new double[size];
        Arrays.fill(ones, 1);
        for (int axis = 0; axis < points.get(0).length; axis++) {
            double[] along = new double[size];
            for (int i = 0; i < size; i++) {
                along[i] = points.get(i)[axis];
            }
            tables.add(new ArrayList<>(List.of(ones, along)));
        }
    }

    /** The number of points. */
    public int size() {
        return size;
    }

    public int dimension() {
        return tables.size();
    }

    /** The series at each point. */
    public double[] values(ChebyshevSeries series) {
        double[] sum = new double[size];
        double[] scratch = new double[size];
        for (int i = 0; i < series.size(); i++) {
            Vectors.addTo(sum, series.coefficient(i), product(series.term(i), scratch));
        }
        return sum;
    }

    /** For each term, the sum over the points of its value times the weight. It is quickest if terms come in order. */
    public double[] moments(long[] terms, double[] weights) {
        double[] moments = new double[terms.length];
        double[] weighted = new double[size];
        long rest = -1;
        for (int i = 0; i < terms.length; i++) {
            int degree = PackedDegrees.along(terms[i], 0);
            if (terms[i] - degree != rest) {
                rest = terms[i] - degree;
                multiply(product(rest, weighted), weights, weighted);
            }
            moments[i] = Vectors.dot(weighted, table(0, degree));
        }
        return moments;
    }

    private double[] product(long term, double[] scratch) {
        double[] product = table(0, PackedDegrees.along(term, 0));
        for (int axis = 1; axis < tables.size(); axis++) {
            int degree = PackedDegrees.along(term, axis);
            if (degree > 0) {
                product =
                        product == table(0, 0) ? table(axis, degree) : multiply(product, table(axis, degree), scratch);
            }
        }
        return product;
    }

    private static double[] multiply(double[] a, double[] b, double[] product) {
        for (int i = 0; i < product.length; i++) {
            product[i] = a[i] * b[i];
        }
        return product;
    }

    private double[] table(int axis, int degree) {
        List<double[]> table = tables.get(axis);
        while (table.size() <= degree) {
            table.add(next(table.get(1), table.get(table.size() - 1), table.get(table.size() - 2)));
        }
        return table.get(degree);
    }

    private static double[] next(double[] points, double[] last, double[] beforeLast) {
        double[] next = new double[points.length];
        for (int i = 0; i < next.length; i++) {
            next[i] = 2 * points[i] * last[i] - beforeLast[i];
        }
        return next;
    }
}
