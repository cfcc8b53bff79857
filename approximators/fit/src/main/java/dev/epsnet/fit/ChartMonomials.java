package dev.epsnet.fit;

import dev.epsnet.manifolds.linalg.Vectors;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * The terms z^a / √a! of degree two and up that the charts of one cover share. Terms are numbered from the constant,
 * through the curved coordinates, which are those that occur in products, to the products. Each is an earlier term
 * times a coordinate.
 */
final class ChartMonomials implements Serializable {
    private static final long serialVersionUID = 1;
    static final int MAX_COORDINATES = 24;
    private static final int MAX_DEGREE = 8;
    private static final double LEAST_SCORE = 1e-9;

    final int curved;
    final int[] parents;
    final int[] coordinates;
    final int[] degrees;

    /** What the parent times the coordinate is multiplied by. */
    final double[] factors;

    private ChartMonomials(int curved, List<CandidateMonomial> products) {
        int size = 1 + curved + products.size();
        this.curved = curved;
        parents = new int[size];
        coordinates = new int[size];
        degrees = new int[size];
        factors = new double[size];
        for (int term = 1; term <= curved; term++) {
            coordinates[term] = term - 1;
            degrees[term] = 1;
            factors[term] = 1;
        }
        for (int term = 1 + curved; term < size; term++) {
            CandidateMonomial product = products.get(term - 1 - curved);
            parents[term] = product.degree == 2 ? 1 + product.parent : 1 + curved + product.parent;
            coordinates[term] = product.coordinate;
            degrees[term] = product.degree;
            factors[term] = 1 / Math.sqrt(product.power);
        }
    }

    /**
     * Up to that many products, those with the largest e^a / a! on average. This one ranking stands in for choosing a
     * dimension and a degree.
     *
     * @param spectra for each of some charts, the variances e of its coordinates, largest first and summing to 1
     */
    static ChartMonomials leading(List<double[]> spectra, int count) {
        int width = Math.min(
                MAX_COORDINATES,
                spectra.stream().mapToInt(each -> each.length).max().orElse(0));
        double[][] variances = new double[width][spectra.size()];
        for (int chart = 0; chart < spectra.size(); chart++) {
            for (int j = 0; j < Math.min(width, spectra.get(chart).length); j++) {
                variances[j][chart] = spectra.get(chart)[j];
            }
        }
        PriorityQueue<CandidateMonomial> queue = new PriorityQueue<>(Comparator.comparingDouble(each -> -each.score));
        for (int j = 0; j < width; j++) {
            new CandidateMonomial(0, j, 1, 1, variances[j]).offerChildren(j, variances, queue);
        }
        List<CandidateMonomial> products = new ArrayList<>();
        while (products.size() < count && !queue.isEmpty()) {
            CandidateMonomial best = queue.remove();
            best.offerChildren(products.size(), variances, queue);
            products.add(best);
        }
        return new ChartMonomials(
                products.stream().mapToInt(each -> each.coordinate + 1).max().orElse(0), products);
    }

    int size() {
        return parents.length;
    }

    /** Each term at many points, given each coordinate at those points. */
    double[][] at(double[][] coordinateValues, int points) {
        double[][] terms = new double[size()][points];
        Arrays.fill(terms[0], 1);
        for (int term = 1; term < terms.length; term++) {
            multiply(terms[term], factors[term], terms[parents[term]], coordinateValues[coordinates[term]]);
        }
        return terms;
    }

    /** A polynomial's derivative along each curved coordinate at many points, given the terms there. */
    double[][] slopes(double[] coefficients, double[][] terms) {
        int points = terms[0].length;
        double[][] byTerm = new double[size()][];
        double[][] slopes = new double[curved][points];
        Arrays.setAll(byTerm, term -> Vectors.filled(points, coefficients[term]));
        for (int term = size() - 1; term > 0; term--) {
            multiply(slopes[coordinates[term]], factors[term], byTerm[term], terms[parents[term]]);
            multiply(byTerm[parents[term]], factors[term], byTerm[term], terms[1 + coordinates[term]]);
        }
        return slopes;
    }

    private static void multiply(double[] sums, double factor, double[] first, double[] second) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += factor * first[i] * second[i];
        }
    }

    /** A term whose last coordinate has that power. Its children add coordinates no earlier, so each arises once. */
    private record CandidateMonomial(int parent, int coordinate, int power, int degree, double[] scores, double score) {
        CandidateMonomial(int parent, int coordinate, int power, int degree, double[] scores) {
            this(
                    parent,
                    coordinate,
                    power,
                    degree,
                    scores,
                    Arrays.stream(scores).sum() / scores.length);
        }

        void offerChildren(int number, double[][] variances, PriorityQueue<CandidateMonomial> queue) {
            for (int next = coordinate; next < variances.length && degree < MAX_DEGREE; next++) {
                int nextPower = next == coordinate ? power + 1 : 1;
                double[] childScores = new double[scores.length];
                multiply(childScores, 1.0 / nextPower, scores, variances[next]);
                CandidateMonomial child = new CandidateMonomial(number, next, nextPower, degree + 1, childScores);
                if (child.score > LEAST_SCORE) {
                    queue.add(child);
                }
            }
        }
    }
}
