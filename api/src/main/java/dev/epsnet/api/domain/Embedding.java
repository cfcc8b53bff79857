package dev.epsnet.api.domain;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A linear map from a manifold's own coordinates to the network's inputs. Its columns must be orthonormal. */
public final class Embedding {
    private final double[][] columns;

    /** The map that takes coordinate k along {@code columns[k]}. */
    public Embedding(double[][] columns) {
        this.columns = Arrays.stream(columns).map(double[]::clone).toArray(double[][]::new);
    }

    /** The number of inputs. */
    public int ambient() {
        return columns[0].length;
    }

    public double entry(int input, int coordinate) {
        return columns[coordinate][input];
    }

    /** The inputs for those coordinates. */
    public double[] lift(double[] coordinates) {
        double[] inputs = new double[ambient()];
        for (int k = 0; k < columns.length; k++) {
            for (int j = 0; j < inputs.length; j++) {
                inputs[j] += coordinates[k] * columns[k][j];
            }
        }
        return inputs;
    }

    /** The coordinates whose lift is nearest to the inputs. */
    public double[] project(double[] inputs) {
        double[] coordinates = new double[columns.length];
        for (int k = 0; k < columns.length; k++) {
            for (int j = 0; j < inputs.length; j++) {
                coordinates[k] += inputs[j] * columns[k][j];
            }
        }
        return coordinates;
    }

    /** One coordinate as a map of the inputs. */
    public Affine projection(int coordinate) {
        return Affine.dense(columns[coordinate], 0);
    }

    /** Encloses the weight of each coordinate in an affine map of the inputs. */
    public List<Interval> weightsOnCoordinates(Affine map) {
        List<Interval> weights = new ArrayList<>();
        for (double[] column : columns) {
            Interval sum = Interval.ZERO;
            for (int term = 0; term < map.size(); term++) {
                sum = sum.plus(Interval.of(column[map.wire(term)]).times(map.weight(term)));
            }
            weights.add(sum);
        }
        return weights;
    }
}
